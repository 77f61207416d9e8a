apiVersion: v1
kind: Pod
metadata: {name: avoids-its-host}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels: {app: db}
        topologyKey: kubernetes.io/hostname
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: avoids-its-zone}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels: {app: db}
        topologyKey: topology.kubernetes.io/zone
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata: {name: outranks-it}
spec:
  priorityClassName: high
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels: {app: db}
        topologyKey: kubernetes.io/hostname
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata:
  name: repelled-without-terms
  labels: {app: web}
spec:
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata:
  name: repelled-with-terms
  labels: {app: web}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector:
          matchLabels: {app: unrelated}
        topologyKey: kubernetes.io/hostname
  containers:
  - {name: app, image: 'example/app:1'}
