apiVersion: v1
kind: Pod
metadata: {name: anded}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: anded}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ored}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: ored}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: spare-outside}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: spare-outside}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: selector}}]
  containers: [{name: app, image: app}]
