apiVersion: v1
kind: Pod
metadata: {name: bound}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: bound}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-annotation}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: no-annotation}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: phase-pending}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: phase-pending}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: annotation-says-no}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: annotation-says-no}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: annotation-only}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: annotation-only}}]
  containers: [{name: app, image: app}]
