apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: block}
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: Node
metadata:
  name: ga-a
  labels:
    kubernetes.io/hostname: ga-a
    topology.kubernetes.io/zone: zone-a
    topology.kubernetes.io/region: east
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata:
  name: ga-b
  labels:
    kubernetes.io/hostname: ga-b
    topology.kubernetes.io/zone: zone-b
    topology.kubernetes.io/region: west
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata:
  name: beta-a
  labels:
    kubernetes.io/hostname: beta-a
    failure-domain.beta.kubernetes.io/zone: zone-a
    failure-domain.beta.kubernetes.io/region: east
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata:
  name: beta-b-ga-a
  labels:
    kubernetes.io/hostname: beta-b-ga-a
    topology.kubernetes.io/zone: zone-a
    failure-domain.beta.kubernetes.io/zone: zone-b
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata:
  name: region-only
  labels: {kubernetes.io/hostname: region-only, topology.kubernetes.io/region: east}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: unlabelled, labels: {kubernetes.io/hostname: unlabelled}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-zone, labels: {topology.kubernetes.io/zone: zone-a}}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-zone}
  claimRef: {namespace: default, name: zone}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: zone, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-zone
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-beta-zone, labels: {failure-domain.beta.kubernetes.io/zone: zone-a}}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-beta-zone}
  claimRef: {namespace: default, name: beta-zone}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: beta-zone, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-beta-zone
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-region, labels: {topology.kubernetes.io/region: east}}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-region}
  claimRef: {namespace: default, name: region}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: region, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-region
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-beta-region, labels: {failure-domain.beta.kubernetes.io/region: east}}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-beta-region}
  claimRef: {namespace: default, name: beta-region}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: beta-region, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-beta-region
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-two-zones, labels: {topology.kubernetes.io/zone: zone-a__zone-b}}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-two-zones}
  claimRef: {namespace: default, name: two-zones}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: two-zones, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-two-zones
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: pv-zone-and-other-region
  labels: {topology.kubernetes.io/zone: zone-a, topology.kubernetes.io/region: west}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-zone-and-other-region}
  claimRef: {namespace: default, name: zone-and-other-region}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: zone-and-other-region, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-zone-and-other-region
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-empty-zone, labels: {topology.kubernetes.io/zone: ''}}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-empty-zone}
  claimRef: {namespace: default, name: empty-zone}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: empty-zone, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-empty-zone
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-empty-between-zones, labels: {topology.kubernetes.io/zone: zone-x____zone-y}}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-empty-between-zones}
  claimRef: {namespace: default, name: empty-between-zones}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: empty-between-zones, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-empty-between-zones
status: {phase: Bound}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: spare, labels: {topology.kubernetes.io/zone: zone-a}}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: spare}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unbound}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
