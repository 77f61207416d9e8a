apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: bounds}
spec: {limits: [{type: Container, min: {cpu: 500m}, max: {cpu: '2'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: ratio}
spec: {limits: [{type: Container, maxLimitRequestRatio: {cpu: '1.5'}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: memory}
spec: {limits: [{type: Container, max: {memory: 1Gi}}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: claims}
spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 1Gi}}]}
