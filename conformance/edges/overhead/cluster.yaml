apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: vm}
handler: kata
overhead: {podFixed: {cpu: 500m, memory: 1Gi}}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: device}
handler: kata
overhead: {podFixed: {example.com/gpu: '1'}}
---
apiVersion: v1
kind: Node
metadata: {name: idle, labels: {kubernetes.io/hostname: idle}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: large, labels: {kubernetes.io/hostname: large}}
status: {allocatable: {cpu: '8', memory: 16Gi, pods: '110', example.com/gpu: '1'}}
---
apiVersion: v1
kind: Node
metadata: {name: busy, labels: {kubernetes.io/hostname: busy}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: sandboxed}
spec:
  nodeName: busy
  runtimeClassName: vm
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running}
