apiVersion: v1
kind: Pod
metadata: {name: used}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: used}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: free}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: free}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: terminating}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: terminating}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: finished}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: finished}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: once}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: once}}]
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
metadata: {name: same-name-other-namespace, namespace: shop}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: used}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: disk-conflict-reported-first}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: used}}
  - {name: v1, awsElasticBlockStore: {volumeID: one}}
  containers: [{name: app, image: app}]
