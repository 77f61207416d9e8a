apiVersion: v1
kind: Pod
metadata: {name: zone}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: zone}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: beta-zone}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: beta-zone}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: region}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: region}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: beta-region}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: beta-region}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-zones}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: two-zones}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: zone-and-other-region}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: zone-and-other-region}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-zone}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: empty-zone}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-between-zones}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: empty-between-zones}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unbound}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: unbound}}]
  containers: [{name: app, image: app}]
