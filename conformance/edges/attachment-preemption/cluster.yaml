apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: v1
kind: Node
metadata:
  name: attached
  labels: {kubernetes.io/hostname: attached}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: attached}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: attached
    allocatable: {count: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: unattached
  labels: {kubernetes.io/hostname: unattached}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: unattached}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: unattached
    allocatable: {count: 1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: first}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.csi.example.com, volumeHandle: first}
  claimRef: {namespace: default, name: first}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: first
  annotations: {pv.kubernetes.io/bind-completed: 'yes'}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
  volumeName: first
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: second}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.csi.example.com, volumeHandle: second}
  claimRef: {namespace: default, name: second}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: second
  annotations: {pv.kubernetes.io/bind-completed: 'yes'}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
  volumeName: second
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: new}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.csi.example.com, volumeHandle: new}
  claimRef: {namespace: default, name: new}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: new
  annotations: {pv.kubernetes.io/bind-completed: 'yes'}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
  volumeName: new
status: {phase: Bound}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: first-on-attached}
spec:
  attacher: disk.csi.example.com
  nodeName: attached
  source: {persistentVolumeName: first}
status: {attached: true}
---
apiVersion: v1
kind: Pod
metadata: {name: first-user}
spec:
  nodeName: attached
  volumes:
  - name: first
    persistentVolumeClaim: {claimName: first}
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: second-user}
spec:
  nodeName: unattached
  volumes:
  - name: second
    persistentVolumeClaim: {claimName: second}
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
