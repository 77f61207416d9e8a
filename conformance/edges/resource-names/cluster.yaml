apiVersion: v1
kind: Node
metadata: {name: rich, labels: {kubernetes.io/hostname: rich}}
status:
  allocatable:
    cpu: '4'
    memory: 16Gi
    pods: '110'
    example.com/gpu: '2'
    kubernetes.io/batch-cpu: '2'
    ephemeral-storage: 10Gi
---
apiVersion: v1
kind: Node
metadata: {name: plain, labels: {kubernetes.io/hostname: plain}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
