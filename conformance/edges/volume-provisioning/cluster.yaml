apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a, topology.kubernetes.io/zone: zone-a, rack: r1}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b, topology.kubernetes.io/zone: zone-b, rack: r1}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: c, labels: {kubernetes.io/hostname: c, topology.kubernetes.io/zone: zone-a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: anded}
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
allowedTopologies:
- {matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [zone-a]}, {key: rack, values: [r1]}]}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: ored}
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
allowedTopologies:
- {matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [zone-b]}]}
- {matchLabelExpressions: [{key: kubernetes.io/hostname, values: [c]}]}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: spare-outside}
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{matchLabelExpressions: [{key: kubernetes.io/hostname, values: [a]}]}]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: block}
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: spare-outside
  csi: {driver: disk.csi.example.com, volumeHandle: spare}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: anded}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: anded
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ored}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: ored
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: spare-outside}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: spare-outside
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: selector}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  selector: {matchLabels: {tier: fast}}
