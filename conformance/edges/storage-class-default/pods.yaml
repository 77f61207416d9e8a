apiVersion: v1
kind: Pod
metadata: {name: no-class}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: no-class}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-class}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: empty-class}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: annotation}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: annotation}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: annotation-empty}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: annotation-empty}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: annotation-and-field}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: annotation-and-field}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: annotated-volume}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: annotated-volume}}]
  containers: [{name: app, image: app}]
