apiVersion: v1
kind: Pod
metadata: {name: reserved}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: reserved}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: too-small}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: too-small}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: other-mode}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: other-mode}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: block-device}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: block-device}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: released}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: released}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: other-class}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: other-class}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: other-uid}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: other-uid}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: other-claim}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: other-claim}}]
  containers: [{name: app, image: app}]
