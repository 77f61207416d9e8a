apiVersion: v1
kind: Pod
metadata: {name: two-new}
spec:
  priorityClassName: high
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: new}}
  - {name: v1, persistentVolumeClaim: {claimName: new-too}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: new}
spec:
  priorityClassName: high
  volumes: [{name: v0, persistentVolumeClaim: {claimName: new}}]
  containers: [{name: app, image: app}]
