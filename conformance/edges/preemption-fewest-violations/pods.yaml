apiVersion: v1
kind: Pod
metadata: {name: either-node}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: pinned-to-a}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: a}
  containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]
