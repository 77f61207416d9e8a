apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
value: 10
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: standard}
value: 100
globalDefault: true
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: polite}
value: 500
preemptionPolicy: Never
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: highest}
value: 1000000000
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: low}
spec:
  nodeName: a
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: defaulted}
spec:
  nodeName: a
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: highest}
spec:
  nodeName: a
  priorityClassName: highest
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:03:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: critical}
spec:
  nodeName: a
  priorityClassName: system-cluster-critical
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:04:00Z'}
