apiVersion: v1
kind: Pod
metadata: {name: valid-gate}
spec:
  schedulingGates: [{name: example.com/Wait_1}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-two-gates}
spec:
  schedulingGates: [{name: a}, {name: b}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-empty-priority-class}
spec:
  priorityClassName: ''
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-priority-zero}
spec:
  priority: 0
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-default-policy}
spec:
  preemptionPolicy: PreemptLowerPriority
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-empty-node-name}
spec:
  nodeName: ''
  schedulingGates: [{name: a}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-empty-scheduler-name}
spec:
  schedulerName: ''
  schedulingGates: [{name: a}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: duplicate-gate}
spec:
  schedulingGates: [{name: a}, {name: a}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gate-syntax}
spec:
  schedulingGates: [{name: 'a b'}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-gate}
spec:
  schedulingGates: [{name: ''}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gate-with-node-name}
spec:
  nodeName: a
  schedulingGates: [{name: a}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: node-name-syntax}
spec:
  nodeName: Node_1
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: priority-class-syntax}
spec:
  priorityClassName: High_Priority
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: priority-class-unknown}
spec:
  priorityClassName: system-critical
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: priority-without-class}
spec:
  priority: 1
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: never-without-class}
spec:
  preemptionPolicy: Never
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unknown-policy}
spec:
  preemptionPolicy: Always
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-policy}
spec:
  preemptionPolicy: ''
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: runtime-class-syntax}
spec:
  runtimeClassName: Kata_VM
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-runtime-class}
spec:
  runtimeClassName: ''
  containers: [{name: app, image: app}]
