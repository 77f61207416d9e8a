apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels: {kubernetes.io/hostname: node-1, topology.kubernetes.io/zone: zone-a}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  name: node-2
  labels: {kubernetes.io/hostname: node-2, topology.kubernetes.io/zone: zone-b}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Pod
metadata:
  name: legacy-1
  labels: {app: legacy}
spec:
  nodeName: node-1
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: v1
kind: Pod
metadata:
  name: legacy-2
  labels: {app: legacy}
spec:
  nodeName: node-2
  containers:
  - {name: app, image: 'example/app:1'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: legacy}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: legacy}
