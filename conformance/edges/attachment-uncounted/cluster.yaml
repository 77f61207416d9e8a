apiVersion: v1
kind: Node
metadata:
  name: not-attached
  labels: {kubernetes.io/hostname: not-attached}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: not-attached}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: not-attached
    allocatable: {count: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: missing-volume
  labels: {kubernetes.io/hostname: missing-volume}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: missing-volume}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: missing-volume
    allocatable: {count: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: not-csi
  labels: {kubernetes.io/hostname: not-csi}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: not-csi}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: not-csi
    allocatable: {count: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: inline
  labels: {kubernetes.io/hostname: inline}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: inline}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: inline
    allocatable: {count: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: other-attacher
  labels: {kubernetes.io/hostname: other-attacher}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: other-attacher}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: other-attacher
    allocatable: {count: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: other-driver
  labels: {kubernetes.io/hostname: other-driver}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: other-driver}
spec:
  drivers:
  - name: disk.csi.example.com
    nodeID: other-driver
    allocatable: {count: 1}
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
apiVersion: v1
kind: PersistentVolume
metadata: {name: old}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: disk.csi.example.com, volumeHandle: old}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: foreign}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: other.example.com, volumeHandle: foreign}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: nfs}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  nfs: {server: nfs.example.com, path: /}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: old-on-not-attached}
spec:
  attacher: disk.csi.example.com
  nodeName: not-attached
  source: {persistentVolumeName: old}
status: {attached: false}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: gone-on-missing-volume}
spec:
  attacher: disk.csi.example.com
  nodeName: missing-volume
  source: {persistentVolumeName: gone}
status: {attached: true}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: nfs-on-not-csi}
spec:
  attacher: disk.csi.example.com
  nodeName: not-csi
  source: {persistentVolumeName: nfs}
status: {attached: true}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: inline-on-inline}
spec:
  attacher: disk.csi.example.com
  nodeName: inline
  source:
    inlineVolumeSpec:
      accessModes: [ReadWriteOnce]
      csi: {driver: disk.csi.example.com, volumeHandle: inline}
status: {attached: true}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: old-on-other-attacher}
spec:
  attacher: other.example.com
  nodeName: other-attacher
  source: {persistentVolumeName: old}
status: {attached: true}
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: foreign-on-other-driver}
spec:
  attacher: disk.csi.example.com
  nodeName: other-driver
  source: {persistentVolumeName: foreign}
status: {attached: true}
