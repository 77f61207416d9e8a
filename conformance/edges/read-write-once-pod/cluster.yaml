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
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-used}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-used}
  claimRef: {namespace: default, name: used}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: used, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-used
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-free}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-free}
  claimRef: {namespace: default, name: free}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: free, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-free
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-terminating}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-terminating}
  claimRef: {namespace: default, name: terminating}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: terminating, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-terminating
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-finished}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-finished}
  claimRef: {namespace: default, name: finished}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: finished, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-finished
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-used}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-shop-used}
  claimRef: {namespace: shop, name: used}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: used, namespace: shop, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-shop-used
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-once}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-once}
  claimRef: {namespace: default, name: once}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: once, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-once
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unbound}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: user}
spec:
  nodeName: a
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: used}}
  - {name: v1, persistentVolumeClaim: {claimName: once}}
  - {name: v2, persistentVolumeClaim: {claimName: unbound}}
  - {name: v3, awsElasticBlockStore: {volumeID: one}}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: leaving, deletionTimestamp: '2030-01-01T00:00:00Z'}
spec:
  nodeName: a
  volumes: [{name: v0, persistentVolumeClaim: {claimName: terminating}}]
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: done}
spec:
  nodeName: a
  volumes: [{name: v0, persistentVolumeClaim: {claimName: finished}}]
  containers: [{name: app, image: app}]
status: {phase: Succeeded}
