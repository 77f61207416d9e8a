apiVersion: v1
kind: Node
metadata: {name: cpu-1, labels: {kubernetes.io/hostname: cpu-1}}
status: {allocatable: {cpu: '1', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-2, labels: {kubernetes.io/hostname: cpu-2}}
status: {allocatable: {cpu: '2', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-3, labels: {kubernetes.io/hostname: cpu-3}}
status: {allocatable: {cpu: '3', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-4, labels: {kubernetes.io/hostname: cpu-4}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: both}
spec: {limits: [{type: Container, default: {cpu: '3'}, defaultRequest: {cpu: '2'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: limit}
spec: {limits: [{type: Container, default: {cpu: '3'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: max}
spec: {limits: [{type: Container, max: {cpu: '4'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: min}
spec: {limits: [{type: Container, min: {cpu: '2'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: min-max}
spec: {limits: [{type: Container, min: {cpu: '2'}, max: {cpu: '3'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: gpu}
spec: {limits: [{type: Container, default: {example.com/gpu: '1'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: cpu, namespace: two}
spec: {limits: [{type: Container, defaultRequest: {cpu: '2'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: memory, namespace: two}
spec: {limits: [{type: Container, defaultRequest: {memory: 8Gi}}]}
