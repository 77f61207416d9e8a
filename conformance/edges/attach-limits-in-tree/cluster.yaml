apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gp2}
provisioner: kubernetes.io/aws-ebs
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: Node
metadata: {name: inline, labels: {kubernetes.io/hostname: inline}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: inline}
spec: {drivers: [{name: ebs.csi.aws.com, nodeID: inline, allocatable: {count: 1}}]}
---
apiVersion: v1
kind: Node
metadata: {name: in-tree, labels: {kubernetes.io/hostname: in-tree}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: in-tree}
spec: {drivers: [{name: ebs.csi.aws.com, nodeID: in-tree, allocatable: {count: 1}}]}
---
apiVersion: v1
kind: Node
metadata: {name: csi, labels: {kubernetes.io/hostname: csi}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: csi}
spec: {drivers: [{name: ebs.csi.aws.com, nodeID: csi, allocatable: {count: 1}}]}
---
apiVersion: v1
kind: Node
metadata: {name: idle, labels: {kubernetes.io/hostname: idle}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: idle}
spec: {drivers: [{name: ebs.csi.aws.com, nodeID: idle, allocatable: {count: 1}}]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-used-in-tree}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  awsElasticBlockStore: {volumeID: vol-2}
  claimRef: {namespace: default, name: used-in-tree}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: used-in-tree, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-used-in-tree
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-used-csi}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-3}
  claimRef: {namespace: default, name: used-csi}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: used-csi, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-used-csi
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-in-tree}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  awsElasticBlockStore: {volumeID: vol-9}
  claimRef: {namespace: default, name: in-tree}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: in-tree, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-in-tree
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-csi-vol-1}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-1}
  claimRef: {namespace: default, name: csi-vol-1}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: csi-vol-1, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-csi-vol-1
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-url-vol-3}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  awsElasticBlockStore: {volumeID: 'aws://zone-a/vol-3'}
  claimRef: {namespace: default, name: url-vol-3}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: url-vol-3, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-url-vol-3
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unbound}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: gp2
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: p1}
spec:
  nodeName: inline
  volumes: [{name: v0, awsElasticBlockStore: {volumeID: vol-1}}]
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p2}
spec:
  nodeName: in-tree
  volumes: [{name: v0, persistentVolumeClaim: {claimName: used-in-tree}}]
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: p3}
spec:
  nodeName: csi
  volumes: [{name: v0, persistentVolumeClaim: {claimName: used-csi}}]
  containers: [{name: app, image: app}]
status: {phase: Running}
