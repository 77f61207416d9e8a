apiVersion: v1
kind: Pod
metadata: {name: needs-one}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: needs-two}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
