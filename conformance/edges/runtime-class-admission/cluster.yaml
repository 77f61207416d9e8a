apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: vm}
handler: kata
overhead: {podFixed: {cpu: 500m, memory: 1Gi}}
scheduling: {nodeSelector: {runtime: vm}, tolerations: [{key: sandbox, operator: Exists}]}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: bare}
handler: kata
---
apiVersion: v1
kind: Node
metadata: {name: vm, labels: {kubernetes.io/hostname: vm, runtime: vm}}
spec: {taints: [{key: sandbox, effect: NoSchedule}]}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: vm-ssd, labels: {kubernetes.io/hostname: vm-ssd, runtime: vm, disk: ssd}}
spec: {taints: [{key: spot, effect: NoSchedule}]}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: plain, labels: {kubernetes.io/hostname: plain}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
