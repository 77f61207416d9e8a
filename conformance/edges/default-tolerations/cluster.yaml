apiVersion: v1
kind: Node
metadata: {name: not-ready-execute, labels: {kubernetes.io/hostname: not-ready-execute}}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoExecute}]}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: unreachable-execute, labels: {kubernetes.io/hostname: unreachable-execute}}
spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoExecute}]}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: not-ready-schedule, labels: {kubernetes.io/hostname: not-ready-schedule}}
spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: unreachable-both, labels: {kubernetes.io/hostname: unreachable-both}}
spec:
  taints:
  - {key: node.kubernetes.io/unreachable, effect: NoSchedule}
  - {key: node.kubernetes.io/unreachable, effect: NoExecute}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: condition-only, labels: {kubernetes.io/hostname: condition-only}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}, conditions: [{type: Ready, status: 'False'}]}
