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
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: leaving, deletionTimestamp: '2030-01-01T00:00:00Z'}
spec:
  nodeName: a
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: running}
spec:
  nodeName: a
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
