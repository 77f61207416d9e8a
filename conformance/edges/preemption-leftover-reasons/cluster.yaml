apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
value: 10
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a, topology.kubernetes.io/zone: zone-a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b, topology.kubernetes.io/zone: zone-a}}
spec: {taints: [{key: dedicated, effect: NoSchedule}]}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: cache, labels: {app: cache}}
spec:
  nodeName: a
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: filler}
spec:
  nodeName: a
  priorityClassName: low
  containers:
  - {name: app, image: app, resources: {requests: {cpu: '1'}}, ports: [{containerPort: 8080, hostPort: 80}]}
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: peer}
spec:
  nodeName: a
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:03:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: rival, labels: {app: rival}}
spec:
  nodeName: b
  priorityClassName: low
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:04:00Z'}
