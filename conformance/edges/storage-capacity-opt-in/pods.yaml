apiVersion: v1
kind: Pod
metadata: {name: opted-out}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: opted-out}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unset}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: unset}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-driver}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: no-driver}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-topology}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: no-topology}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-topology}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: empty-topology}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: has-volume}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: has-volume}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: allowed-on-a}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: allowed-on-a}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-space-then-no-volume}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: no-topology}}
  - {name: v1, persistentVolumeClaim: {claimName: local}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-volume-then-no-space}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: local}}
  - {name: v1, persistentVolumeClaim: {claimName: no-topology}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: bound-and-no-space}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: on-a}}
  - {name: v1, persistentVolumeClaim: {claimName: no-topology}}
  containers: [{name: app, image: app}]
