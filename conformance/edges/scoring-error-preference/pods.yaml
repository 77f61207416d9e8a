apiVersion: v1
kind: Pod
metadata: {name: three-pass}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: Gt
            values: [many]
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: two-pass}
spec:
  nodeSelector: {pool: shared}
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: Gt
            values: [many]
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: one-passes}
spec:
  nodeSelector: {pool: solo}
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: Gt
            values: [many]
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: none-passes}
spec:
  nodeSelector: {pool: none}
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: Gt
            values: [many]
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: nominated, namespace: default, uid: nominated}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: Gt
            values: [many]
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Pending, nominatedNodeName: b}
