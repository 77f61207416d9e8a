apiVersion: v1
kind: Node
metadata:
  name: leftover
  labels: {kubernetes.io/hostname: leftover}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: leftover}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: leftover
    allocatable: {count: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: in-use
  labels: {kubernetes.io/hostname: in-use}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: in-use}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: in-use
    allocatable: {count: 2}
---
apiVersion: v1
kind: Node
metadata:
  name: free
  labels: {kubernetes.io/hostname: free}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: free}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: free
    allocatable: {count: 1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: old}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.csi.example.com, volumeHandle: old}
  claimRef: {namespace: default, name: old}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: old
  annotations: {pv.kubernetes.io/bind-completed: 'yes'}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
  volumeName: old
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: used}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.csi.example.com, volumeHandle: used}
  claimRef: {namespace: default, name: used}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: used
  annotations: {pv.kubernetes.io/bind-completed: 'yes'}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
  volumeName: used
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
metadata: {name: old-on-leftover}
spec:
  attacher: disk.csi.example.com
  nodeName: leftover
  source: {persistentVolumeName: old}
status: {attached: true}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: used-on-in-use}
spec:
  attacher: disk.csi.example.com
  nodeName: in-use
  source: {persistentVolumeName: used}
status: {attached: true}
---
apiVersion: v1
kind: Pod
metadata: {name: user}
spec:
  nodeName: in-use
  volumes:
  - name: used
    persistentVolumeClaim: {claimName: used}
  containers:
  - {name: app, image: 'example/app:1'}
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
