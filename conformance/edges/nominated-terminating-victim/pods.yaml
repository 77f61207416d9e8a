apiVersion: v1
kind: Pod
metadata: {name: waits, namespace: default, uid: waits}
spec:
  priorityClassName: high
  priority: 1000
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '2'}
status: {phase: Pending, nominatedNodeName: a}
---
apiVersion: v1
kind: Pod
metadata: {name: other-reason, namespace: default, uid: other-reason}
spec:
  priorityClassName: high
  priority: 1000
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '2'}
status: {phase: Pending, nominatedNodeName: b}
---
apiVersion: v1
kind: Pod
metadata: {name: equal-priority, namespace: default, uid: equal-priority}
spec:
  priorityClassName: normal
  priority: 100
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '2'}
status: {phase: Pending, nominatedNodeName: a}
---
apiVersion: v1
kind: Pod
metadata: {name: nothing-terminating, namespace: default, uid: nothing-terminating}
spec:
  priorityClassName: high
  priority: 1000
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '2'}
status: {phase: Pending, nominatedNodeName: c}
---
apiVersion: v1
kind: Pod
metadata: {name: node-unresolvable, namespace: default, uid: node-unresolvable}
spec:
  priorityClassName: high
  priority: 1000
  nodeSelector: {pool: spare}
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '2'}
status: {phase: Pending, nominatedNodeName: a}
