apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
value: 10
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: a}
spec: {drivers: [{name: disk.csi.example.com, nodeID: a, allocatable: {count: 2}}]}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: block}
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-kept}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-kept}
  claimRef: {namespace: default, name: kept}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: kept, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-kept
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shared}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-shared}
  claimRef: {namespace: default, name: shared}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shared, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-shared
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-new}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-new}
  claimRef: {namespace: default, name: new}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: new, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-new
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-new-too}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-new-too}
  claimRef: {namespace: default, name: new-too}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: new-too, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-new-too
status: {phase: Bound}
---
apiVersion: v1
kind: Pod
metadata: {name: peer}
spec:
  nodeName: a
  priorityClassName: high
  volumes: [{name: v0, persistentVolumeClaim: {claimName: kept}}]
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: sharer-1}
spec:
  nodeName: a
  priorityClassName: low
  volumes: [{name: v0, persistentVolumeClaim: {claimName: shared}}]
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: sharer-2}
spec:
  nodeName: a
  priorityClassName: low
  volumes: [{name: v0, persistentVolumeClaim: {claimName: shared}}]
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:03:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: bystander}
spec:
  nodeName: a
  priorityClassName: low
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:04:00Z'}
