apiVersion: v1
kind: Pod
metadata: {name: new}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: new}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: already-attached}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: x}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: same-claim-twice}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: new}}
  - {name: v1, persistentVolumeClaim: {claimName: new}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-new}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: new}}
  - {name: v1, persistentVolumeClaim: {claimName: 'y'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: alias-of-x}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: alias-of-x}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unbound}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: unbound}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: nfs}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: nfs}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: inline-csi}
spec:
  volumes: [{name: v0, csi: {driver: disk.csi.example.com}}]
  containers: [{name: app, image: app}]
