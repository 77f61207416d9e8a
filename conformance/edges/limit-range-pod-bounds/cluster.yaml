apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: vm}
handler: kata
overhead: {podFixed: {cpu: 500m, memory: 1Gi}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: max}
spec: {limits: [{type: Pod, max: {cpu: '2'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: min}
spec: {limits: [{type: Pod, min: {cpu: '1'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: ratio}
spec: {limits: [{type: Pod, maxLimitRequestRatio: {cpu: '2'}}]}
