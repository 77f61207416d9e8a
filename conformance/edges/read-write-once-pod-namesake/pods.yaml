apiVersion: v1
kind: Pod
metadata: {name: no-namesake}
spec:
  priorityClassName: high
  volumes: [{name: v0, persistentVolumeClaim: {claimName: logs}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: namesake}
spec:
  priorityClassName: high
  volumes: [{name: v0, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, image: app}]
