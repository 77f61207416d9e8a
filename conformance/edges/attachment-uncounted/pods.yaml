apiVersion: v1
kind: Pod
metadata: {name: new-volume}
spec:
  volumes:
  - name: new
    persistentVolumeClaim: {claimName: new}
  containers:
  - {name: app, image: 'example/app:1'}
