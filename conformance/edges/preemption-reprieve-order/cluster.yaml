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
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: mid}
value: 100
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: large-mid}
spec:
  nodeName: a
  priorityClassName: mid
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: older-low}
spec:
  nodeName: a
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: newer-low}
spec:
  nodeName: a
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, startTime: '2025-01-01T00:03:00Z'}
