apiVersion: v1
kind: Pod
metadata: {name: held-by-equal}
spec:
  priorityClassName: high
  volumes: [{name: v0, persistentVolumeClaim: {claimName: held-high}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: users-on-two-nodes}
spec:
  priorityClassName: high
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: on-a}}
  - {name: v1, persistentVolumeClaim: {claimName: on-b}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: user-on-excluded-node}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: b}
  volumes: [{name: v0, persistentVolumeClaim: {claimName: on-a}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: held-by-lower}
spec:
  priorityClassName: high
  volumes: [{name: v0, persistentVolumeClaim: {claimName: on-a}}]
  containers: [{name: app, image: app}]
