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
metadata: {name: pv-data}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-data}
  claimRef: {namespace: default, name: data}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-data
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-logs}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-logs}
  claimRef: {namespace: default, name: logs}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: logs, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-logs
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-shop-data}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-shop-data}
  claimRef: {namespace: shop, name: data}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-shop-data
status: {phase: Bound}
---
apiVersion: v1
kind: Pod
metadata: {name: user}
spec:
  nodeName: a
  priorityClassName: high
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: data}}
  - {name: v1, persistentVolumeClaim: {claimName: logs}}
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: namesake, namespace: shop}
spec:
  nodeName: b
  priorityClassName: low
  volumes: [{name: v0, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
