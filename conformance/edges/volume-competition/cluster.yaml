apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: Node
metadata: {name: one, labels: {kubernetes.io/hostname: one}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: one-0}
spec:
  capacity: {storage: 20Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: one-0}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [one]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: small-and-large, labels: {kubernetes.io/hostname: small-and-large}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: small-and-large-0}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: small-and-large-0}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [small-and-large]}]}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: small-and-large-1}
spec:
  capacity: {storage: 20Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: small-and-large-1}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [small-and-large]}]}
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: two-small, labels: {kubernetes.io/hostname: two-small}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: two-small-0}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: two-small-0}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [two-small]}]}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: two-small-1}
spec:
  capacity: {storage: 6Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: two-small-1}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [two-small]}]}
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: fast-is-small, labels: {kubernetes.io/hostname: fast-is-small}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: fast-is-small-0, labels: {tier: fast}}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: fast-is-small-0}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [fast-is-small]}]}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: fast-is-small-1}
spec:
  capacity: {storage: 20Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: fast-is-small-1}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [fast-is-small]}]}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: small}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: small-too}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 2Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: large}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: fast}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 4Gi}}
  selector: {matchLabels: {tier: fast}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: five}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 5Gi}}
