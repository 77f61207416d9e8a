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
kind: Pod
metadata:
  name: web-b
  labels: {app: web}
spec:
  nodeName: b
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: db-b
  labels: {app: db}
spec:
  nodeName: b
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-nominee
  namespace: default
  uid: web-nominee
  labels: {app: web}
spec:
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Pending, nominatedNodeName: a}
---
apiVersion: v1
kind: Pod
metadata:
  name: db-nominee-1
  namespace: default
  uid: db-nominee-1
  labels: {app: db}
spec:
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Pending, nominatedNodeName: a}
---
apiVersion: v1
kind: Pod
metadata:
  name: db-nominee-2
  namespace: default
  uid: db-nominee-2
  labels: {app: db}
spec:
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Pending, nominatedNodeName: a}
