apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: p10}
value: 10
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: p20}
value: 20
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: a-1}
spec:
  nodeName: a
  priorityClassName: p20
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:03:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: a-2}
spec:
  nodeName: a
  priorityClassName: p20
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:09:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: a-3}
spec:
  nodeName: a
  priorityClassName: p10
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:08:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: b-1}
spec:
  nodeName: b
  priorityClassName: p20
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:05:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: b-2}
spec:
  nodeName: b
  priorityClassName: p20
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:04:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: b-3}
spec:
  nodeName: b
  priorityClassName: p10
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
