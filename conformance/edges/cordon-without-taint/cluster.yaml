apiVersion: v1
kind: Node
metadata: {name: flag-only, labels: {kubernetes.io/hostname: flag-only}}
spec: {unschedulable: true}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: taint-only, labels: {kubernetes.io/hostname: taint-only}}
spec: {taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: both, labels: {kubernetes.io/hostname: both}}
spec:
  unschedulable: true
  taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
