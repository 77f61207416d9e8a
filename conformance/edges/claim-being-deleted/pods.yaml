apiVersion: v1
kind: Pod
metadata: {name: kept, namespace: closing}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: kept}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: bound-deleted, namespace: closing}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: bound-deleted}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unbound-deleted, namespace: closing}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: unbound-deleted}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: lost-deleted, namespace: closing}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: lost-deleted}}]
  containers: [{name: app, image: app}]
