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
preemptionPolicy: Never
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
  containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
