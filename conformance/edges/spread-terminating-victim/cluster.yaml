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
metadata: {name: b, labels: {kubernetes.io/hostname: b, topology.kubernetes.io/zone: zone-b}}
spec: {taints: [{key: dedicated, effect: NoSchedule}]}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: web, labels: {app: web}}
spec:
  nodeName: a
  priorityClassName: high
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: api, labels: {app: api}}
spec:
  nodeName: a
  priorityClassName: high
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: web-leaving, labels: {app: web}, deletionTimestamp: '2030-01-01T00:00:00Z'}
spec:
  nodeName: a
  priorityClassName: low
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:03:00Z'}
