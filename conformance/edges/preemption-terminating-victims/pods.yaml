apiVersion: v1
kind: Pod
metadata: {name: equal-priority}
spec:
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: terminating-pod-spared}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: needs-both}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]
