apiVersion: v1
kind: Pod
metadata: {name: good}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: good}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: absent}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: absent}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: elsewhere}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: elsewhere}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: lost}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: lost}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: missing-volume}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: missing-volume}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: immediate}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: immediate}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unknown-class}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: unknown-class}}]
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
metadata: {name: no-class}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: no-class}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: lost-then-absent}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: lost}}
  - {name: v1, persistentVolumeClaim: {claimName: absent}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-lost}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: lost-too}}
  - {name: v1, persistentVolumeClaim: {claimName: lost}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: immediate-then-lost}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: immediate}}
  - {name: v1, persistentVolumeClaim: {claimName: lost}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: missing-volume-then-immediate}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: missing-volume}}
  - {name: v1, persistentVolumeClaim: {claimName: immediate}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-absent}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: second}}
  - {name: v1, persistentVolumeClaim: {claimName: first}}
  containers: [{name: app, image: app}]
