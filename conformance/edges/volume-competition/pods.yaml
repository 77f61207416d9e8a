apiVersion: v1
kind: Pod
metadata: {name: small}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: small}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-small}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: small}}
  - {name: v1, persistentVolumeClaim: {claimName: small-too}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: large-and-small}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: large}}
  - {name: v1, persistentVolumeClaim: {claimName: small}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: three}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: small}}
  - {name: v1, persistentVolumeClaim: {claimName: small-too}}
  - {name: v2, persistentVolumeClaim: {claimName: large}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: smaller-claim-takes-the-fast-volume}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: fast}}
  - {name: v1, persistentVolumeClaim: {claimName: small}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: fast-claim-chooses-first}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: five}}
  - {name: v1, persistentVolumeClaim: {claimName: fast}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: same-claim-twice}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: small}}
  - {name: v1, persistentVolumeClaim: {claimName: small}}
  containers: [{name: app, image: app}]
