apiVersion: v1
kind: Pod
metadata: {name: new-volume}
spec:
  volumes:
  - name: new
    persistentVolumeClaim: {claimName: new}
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: same-volume}
spec:
  volumes:
  - name: old
    persistentVolumeClaim: {claimName: old}
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: two-volumes}
spec:
  volumes:
  - name: new
    persistentVolumeClaim: {claimName: new}
  - name: old
    persistentVolumeClaim: {claimName: old}
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: no-volume}
spec:
  containers:
  - {name: app, image: 'example/app:1'}
