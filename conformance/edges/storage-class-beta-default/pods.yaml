apiVersion: v1
kind: Pod
metadata: {name: no-class}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: no-class}}]
  containers: [{name: app, image: app}]
