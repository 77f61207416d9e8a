apiVersion: v1
kind: Pod
metadata: {name: selected}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: selected}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selected-gone}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: selected-gone}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selected-empty}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: selected-empty}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: local}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: local}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: local-selected}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: local-selected}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: bound}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: bound}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-nodes-selected}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: selected}}
  - {name: v1, persistentVolumeClaim: {claimName: selected-b}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selection-and-volume-affinity}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: on-a}}
  - {name: v1, persistentVolumeClaim: {claimName: selected-gone}}
  containers: [{name: app, image: app}]
