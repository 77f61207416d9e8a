apiVersion: v1
kind: Pod
metadata: {name: inline-new}
spec:
  volumes: [{name: v0, awsElasticBlockStore: {volumeID: vol-8}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: inline-vol-2}
spec:
  volumes: [{name: v0, awsElasticBlockStore: {volumeID: vol-2}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: inline-vol-3}
spec:
  volumes: [{name: v0, awsElasticBlockStore: {volumeID: vol-3}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: in-tree}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: in-tree}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: csi-vol-1}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: csi-vol-1}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: url-vol-3}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: url-vol-3}}]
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
metadata: {name: other-driver}
spec:
  volumes: [{name: v0, gcePersistentDisk: {pdName: one}}]
  containers: [{name: app, image: app}]
