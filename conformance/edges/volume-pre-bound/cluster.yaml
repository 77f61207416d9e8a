apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: reserved}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: reserved}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: reserved
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: reserved-reserved}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: reserved
  csi: {driver: disk.csi.example.com, volumeHandle: reserved-reserved}
  claimRef: {namespace: default, name: reserved}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: reserved-spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: reserved
  csi: {driver: disk.csi.example.com, volumeHandle: reserved-spare}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]
status: {phase: Available}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: too-small}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: too-small}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: too-small
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: too-small-reserved}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: too-small
  csi: {driver: disk.csi.example.com, volumeHandle: too-small-reserved}
  claimRef: {namespace: default, name: too-small}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: too-small-spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: too-small
  csi: {driver: disk.csi.example.com, volumeHandle: too-small-spare}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]
status: {phase: Available}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: other-mode}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: other-mode}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: other-mode
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: other-mode-reserved}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadOnlyMany]
  storageClassName: other-mode
  csi: {driver: disk.csi.example.com, volumeHandle: other-mode-reserved}
  claimRef: {namespace: default, name: other-mode}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: other-mode-spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: other-mode
  csi: {driver: disk.csi.example.com, volumeHandle: other-mode-spare}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]
status: {phase: Available}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: block-device}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: block-device}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block-device
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: block-device-reserved}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block-device
  csi: {driver: disk.csi.example.com, volumeHandle: block-device-reserved}
  claimRef: {namespace: default, name: block-device}
  volumeMode: Block
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: block-device-spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block-device
  csi: {driver: disk.csi.example.com, volumeHandle: block-device-spare}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]
status: {phase: Available}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: released}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: released}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: released
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: released-reserved}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: released
  csi: {driver: disk.csi.example.com, volumeHandle: released-reserved}
  claimRef: {namespace: default, name: released}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Released}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: released-spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: released
  csi: {driver: disk.csi.example.com, volumeHandle: released-spare}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]
status: {phase: Available}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: other-class}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: other-class}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: other-class
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: other-class-reserved}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: other
  csi: {driver: disk.csi.example.com, volumeHandle: other-class-reserved}
  claimRef: {namespace: default, name: other-class}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: other-class-spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: other-class
  csi: {driver: disk.csi.example.com, volumeHandle: other-class-spare}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]
status: {phase: Available}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: other-uid}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: other-uid}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: other-uid
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: other-uid-reserved}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: other-uid
  csi: {driver: disk.csi.example.com, volumeHandle: other-uid-reserved}
  claimRef: {namespace: default, name: other-uid, uid: earlier}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: other-uid-spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: other-uid
  csi: {driver: disk.csi.example.com, volumeHandle: other-uid-spare}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]
status: {phase: Available}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: other-claim}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: other-claim}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: other-claim
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: other-claim-reserved}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: other-claim
  csi: {driver: disk.csi.example.com, volumeHandle: other-claim-reserved}
  claimRef: {namespace: default, name: someone-else}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: other-claim-spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: other-claim
  csi: {driver: disk.csi.example.com, volumeHandle: other-claim-spare}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]
status: {phase: Available}
