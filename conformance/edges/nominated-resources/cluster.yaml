apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
value: 10
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: normal}
value: 100
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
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
metadata: {name: low-nominee, namespace: default, uid: low-nominee}
spec:
  priorityClassName: low
  priority: 10
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '3'}
status: {phase: Pending, nominatedNodeName: a}
---
apiVersion: v1
kind: Pod
metadata: {name: normal-nominee, namespace: default, uid: normal-nominee}
spec:
  priorityClassName: normal
  priority: 100
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '3'}
status: {phase: Pending, nominatedNodeName: b}
---
apiVersion: v1
kind: Pod
metadata: {name: high-nominee, namespace: default, uid: high-nominee}
spec:
  priorityClassName: high
  priority: 1000
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '3'}
status: {phase: Pending, nominatedNodeName: c}
