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
metadata: {name: pv-on-a}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-on-a}
  claimRef: {namespace: default, name: on-a}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: on-a, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-on-a
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-on-b}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-on-b}
  claimRef: {namespace: default, name: on-b}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: on-b, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-on-b
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-held-high}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-held-high}
  claimRef: {namespace: default, name: held-high}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: held-high, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-held-high
status: {phase: Bound}
---
apiVersion: v1
kind: Pod
metadata: {name: user-a}
spec:
  nodeName: a
  priorityClassName: low
  volumes: [{name: v0, persistentVolumeClaim: {claimName: on-a}}]
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: user-b}
spec:
  nodeName: b
  priorityClassName: low
  volumes: [{name: v0, persistentVolumeClaim: {claimName: on-b}}]
  containers: [{name: app, image: app}]
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: peer}
spec:
  nodeName: a
  priorityClassName: high
  volumes: [{name: v0, persistentVolumeClaim: {claimName: held-high}}]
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
