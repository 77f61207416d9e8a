apiVersion: v1
kind: Pod
metadata: {name: second-term}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: Gt
            values: ['4']
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: In
            values: ['4']
          - key: cores
            operator: Lt
            values: ['1.5']
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: two-terms}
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
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: Lt
            values: [8Gi]
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: two-expressions}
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
          - key: cores
            operator: Lt
            values: [few]
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: negative}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: Gt
            values: ['-1']
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: not-a-label-value}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: In
            values: [two words]
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: both-faults}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        preference:
          matchExpressions:
          - key: cores
            operator: Gt
            values: [a b]
  containers:
  - {name: app, image: 'example/app:1'}
