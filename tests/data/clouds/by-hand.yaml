apiVersion: podfit/v1
kind: InstanceType
metadata:
  name: large
  labels: {kubernetes.io/arch: amd64}
spec:
  capacity: {cpu: 4, memory: 16Gi, pods: 58}
  allocatable: {cpu: 3900m, memory: 15Gi, pods: 58}
  offerings:
    - {zone: zone-a, capacityType: spot, price: 0.07}
---
apiVersion: podfit/v1
kind: NodeGroup
metadata:
  name: gpu
spec:
  minSize: 0
  maxSize: 10
  nodeSelector: {pool: gpu}
  template:
    metadata:
      labels: {pool: gpu}
    spec:
      taints:
        - {key: gpu, effect: NoSchedule}
    status:
      allocatable: {cpu: 8, memory: 30Gi, pods: 110, nvidia.com/gpu: 1}
