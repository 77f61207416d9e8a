apiVersion: v1
kind: Pod
metadata: {name: five}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: five}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ten}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: ten}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ten-and-a-byte}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: ten-and-a-byte}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-tens}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: ten}}
  - {name: v1, persistentVolumeClaim: {claimName: ten-again}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: thirty}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: thirty}}]
  containers: [{name: app, image: app}]
