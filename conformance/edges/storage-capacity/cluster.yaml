apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: block}
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disk.csi.example.com}
spec: {storageCapacity: true}
---
apiVersion: v1
kind: Node
metadata: {name: ten, labels: {kubernetes.io/hostname: ten}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: max-smaller, labels: {kubernetes.io/hostname: max-smaller}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: max-larger, labels: {kubernetes.io/hostname: max-larger}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: two-fives, labels: {kubernetes.io/hostname: two-fives}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: no-size, labels: {kubernetes.io/hostname: no-size}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: no-object, labels: {kubernetes.io/hostname: no-object}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: ten}
storageClassName: block
nodeTopology: {matchLabels: {kubernetes.io/hostname: ten}}
capacity: 10Gi
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: max-smaller}
storageClassName: block
nodeTopology: {matchLabels: {kubernetes.io/hostname: max-smaller}}
capacity: 100Gi
maximumVolumeSize: 5Gi
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: max-larger}
storageClassName: block
nodeTopology: {matchLabels: {kubernetes.io/hostname: max-larger}}
capacity: 1Gi
maximumVolumeSize: 20Gi
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: five-1}
storageClassName: block
nodeTopology: {matchLabels: {kubernetes.io/hostname: two-fives}}
capacity: 5Gi
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: five-2}
storageClassName: block
nodeTopology: {matchLabels: {kubernetes.io/hostname: two-fives}}
capacity: 5Gi
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: no-size}
storageClassName: block
nodeTopology: {matchLabels: {kubernetes.io/hostname: no-size}}
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: other-class}
storageClassName: other
nodeTopology: {matchLabels: {kubernetes.io/hostname: no-object}}
capacity: 1Ti
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: five}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 5Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ten}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ten-again}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ten-and-a-byte}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: '10737418241'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: thirty}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 30Gi}}
