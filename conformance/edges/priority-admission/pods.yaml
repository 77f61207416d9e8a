apiVersion: v1
kind: Pod
metadata: {name: unknown-class}
spec:
  priorityClassName: absent
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: priority-equals-class}
spec:
  priorityClassName: low
  priority: 10
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: priority-contradicts-class}
spec:
  priorityClassName: low
  priority: 11
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: priority-equals-default}
spec:
  priority: 100
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: priority-zero-contradicts-default}
spec:
  priority: 0
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: policy-equals-class}
spec:
  priorityClassName: polite
  preemptionPolicy: Never
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: never-contradicts-class}
spec:
  priorityClassName: low
  preemptionPolicy: Never
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preempt-contradicts-class}
spec:
  priorityClassName: polite
  preemptionPolicy: PreemptLowerPriority
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: default-cannot-evict-default}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: default-evicts-low}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cluster-critical-cannot-evict-equal}
spec:
  priorityClassName: system-cluster-critical
  containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: node-critical-evicts-all}
spec:
  priorityClassName: system-node-critical
  containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]
