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
kind: Node
metadata:
  name: spare
  labels: {kubernetes.io/hostname: spare, pool: spare}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: v1
kind: Pod
metadata: {name: preempted, deletionTimestamp: '2030-01-01T00:00:00Z'}
spec:
  nodeName: a
  priorityClassName: normal
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '4'}
status:
  phase: Running
  startTime: '2025-01-01T00:01:00Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', reason: PreemptionByScheduler}
---
apiVersion: v1
kind: Pod
metadata: {name: evicted, deletionTimestamp: '2030-01-01T00:00:00Z'}
spec:
  nodeName: b
  priorityClassName: high
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '4'}
status:
  phase: Running
  startTime: '2025-01-01T00:02:00Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', reason: EvictionByEvictionAPI}
---
apiVersion: v1
kind: Pod
metadata: {name: evicted-low, deletionTimestamp: '2030-01-01T00:00:00Z'}
spec:
  nodeName: b
  priorityClassName: low
  containers:
  - {name: app, image: 'example/app:1'}
status:
  phase: Running
  startTime: '2025-01-01T00:03:00Z'
  conditions:
  - {type: DisruptionTarget, status: 'True', reason: EvictionByEvictionAPI}
---
apiVersion: v1
kind: Pod
metadata: {name: steady}
spec:
  nodeName: c
  priorityClassName: high
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '4'}
status: {phase: Running, startTime: '2025-01-01T00:04:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: victim}
spec:
  nodeName: spare
  priorityClassName: low
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '4'}
status: {phase: Running, startTime: '2025-01-01T00:05:00Z'}
