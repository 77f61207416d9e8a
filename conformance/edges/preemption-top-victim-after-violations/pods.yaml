apiVersion: v1
kind: Pod
metadata: {name: either-node}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]
