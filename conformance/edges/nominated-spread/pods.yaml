apiVersion: v1
kind: Pod
metadata:
  name: by-host
  labels: {app: web}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: DoNotSchedule
    labelSelector:
      matchLabels: {app: web}
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata:
  name: by-zone
  labels: {app: web}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: topology.kubernetes.io/zone
    whenUnsatisfiable: DoNotSchedule
    labelSelector:
      matchLabels: {app: web}
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata:
  name: empty-selector
  labels: {app: web}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: DoNotSchedule
    labelSelector: {}
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata:
  name: outranks-it
  labels: {app: web}
spec:
  priorityClassName: high
  topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: DoNotSchedule
    labelSelector:
      matchLabels: {app: web}
  containers:
  - {name: app, image: 'example/app:1'}
