apiVersion: v1
kind: Pod
metadata: {name: only-attached}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: attached}
  volumes:
  - name: new
    persistentVolumeClaim: {claimName: new}
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: either-node}
spec:
  priorityClassName: high
  volumes:
  - name: new
    persistentVolumeClaim: {claimName: new}
  containers:
  - {name: app, image: 'example/app:1'}
