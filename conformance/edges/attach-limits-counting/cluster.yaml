apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: block}
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: Node
metadata: {name: zero, labels: {kubernetes.io/hostname: zero}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: zero}
spec: {drivers: [{name: disk.csi.example.com, nodeID: zero, allocatable: {count: 0}}]}
---
apiVersion: v1
kind: Node
metadata: {name: one-free, labels: {kubernetes.io/hostname: one-free}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: one-free}
spec: {drivers: [{name: disk.csi.example.com, nodeID: one-free, allocatable: {count: 1}}]}
---
apiVersion: v1
kind: Node
metadata: {name: over-limit, labels: {kubernetes.io/hostname: over-limit}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: over-limit}
spec: {drivers: [{name: disk.csi.example.com, nodeID: over-limit, allocatable: {count: 1}}]}
---
apiVersion: v1
kind: Node
metadata: {name: no-count, labels: {kubernetes.io/hostname: no-count}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: no-count}
spec: {drivers: [{name: disk.csi.example.com, nodeID: no-count}]}
---
apiVersion: v1
kind: Node
metadata: {name: shared, labels: {kubernetes.io/hostname: shared}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: shared}
spec: {drivers: [{name: disk.csi.example.com, nodeID: shared, allocatable: {count: 2}}]}
---
apiVersion: v1
kind: Node
metadata: {name: uncounted, labels: {kubernetes.io/hostname: uncounted}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: uncounted}
spec: {drivers: [{name: disk.csi.example.com, nodeID: uncounted, allocatable: {count: 1}}]}
---
apiVersion: v1
kind: Node
metadata: {name: unbound-held, labels: {kubernetes.io/hostname: unbound-held}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: unbound-held}
spec: {drivers: [{name: disk.csi.example.com, nodeID: unbound-held, allocatable: {count: 1}}]}
---
apiVersion: v1
kind: Node
metadata: {name: no-driver, labels: {kubernetes.io/hostname: no-driver}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: no-driver}
spec: {drivers: []}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-x}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-x}
  claimRef: {namespace: default, name: x}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: x, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-x
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-y}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-y}
  claimRef: {namespace: default, name: 'y'}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: 'y', annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-y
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
metadata: {name: pv-alias-of-x}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-x}
  claimRef: {namespace: default, name: alias-of-x}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: alias-of-x, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-alias-of-x
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-nfs}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  nfs: {server: nfs.example.com, path: /}
  claimRef: {namespace: default, name: nfs}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: nfs, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-nfs
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unbound}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: p1}
spec:
  nodeName: over-limit
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: x}}
  - {name: v1, persistentVolumeClaim: {claimName: 'y'}}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p2}
spec:
  nodeName: shared
  volumes: [{name: v0, persistentVolumeClaim: {claimName: x}}]
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p3}
spec:
  nodeName: shared
  volumes: [{name: v0, persistentVolumeClaim: {claimName: x}}]
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p4}
spec:
  nodeName: uncounted
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: absent}}
  - {name: v1, csi: {driver: disk.csi.example.com}}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p5}
spec:
  nodeName: unbound-held
  volumes: [{name: v0, persistentVolumeClaim: {claimName: unbound}}]
  containers: [{name: app, image: app}]
status: {phase: Running}
