apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {kubernetes.io/hostname: a}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  name: b
  labels: {kubernetes.io/hostname: b}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  name: c
  labels: {kubernetes.io/hostname: c}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Pod
metadata:
  name: running-db
  labels: {app: db}
spec:
  nodeName: b
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: db-nominee
  namespace: default
  uid: db-nominee
  labels: {app: db}
spec:
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Pending, nominatedNodeName: a}
---
apiVersion: v1
kind: Pod
metadata:
  name: cache-nominee
  namespace: default
  uid: cache-nominee
  labels: {app: cache}
spec:
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Pending, nominatedNodeName: a}
