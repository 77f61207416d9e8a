apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: plain}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: one-byte-more}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: one-byte-more}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: block}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: block}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: many}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: many}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: once-and-many}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: once-and-many}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: once-pod}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: once-pod}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: selector}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-not-in}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: selector-not-in}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-empty}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: selector-empty}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: attributes}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: attributes}}]
  containers: [{name: app, image: app}]
