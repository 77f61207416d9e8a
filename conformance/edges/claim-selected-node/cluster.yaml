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
metadata: {name: block}
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: spare}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: selected, annotations: {volume.kubernetes.io/selected-node: a}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: selected-b, annotations: {volume.kubernetes.io/selected-node: b}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: selected-gone, annotations: {volume.kubernetes.io/selected-node: gone}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: selected-empty, annotations: {volume.kubernetes.io/selected-node: ''}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: local-selected, annotations: {volume.kubernetes.io/selected-node: a}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: local}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: bound
  annotations: {pv.kubernetes.io/bind-completed: 'yes', volume.kubernetes.io/selected-node: a}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-on-a}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-on-a}
  claimRef: {namespace: default, name: on-a}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: on-a, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-on-a
status: {phase: Bound}
