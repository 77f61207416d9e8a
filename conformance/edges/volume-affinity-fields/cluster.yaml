apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: block}
provisioner: disk.csi.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a, topology.kubernetes.io/zone: zone-a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b, topology.kubernetes.io/zone: zone-b}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: no-zone, labels: {kubernetes.io/hostname: no-zone}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-name-in}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-name-in}
  claimRef: {namespace: default, name: name-in}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: name-in, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-name-in
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-name-not-in}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-name-not-in}
  claimRef: {namespace: default, name: name-not-in}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: NotIn, values: [a]}]}]}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: name-not-in, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-name-not-in
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-name-and-zone}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-name-and-zone}
  claimRef: {namespace: default, name: name-and-zone}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchFields: [{key: metadata.name, operator: In, values: [a]}]
        matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [zone-b]}]
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: name-and-zone, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-name-and-zone
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-name-or-zone}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-name-or-zone}
  claimRef: {namespace: default, name: name-or-zone}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchFields: [{key: metadata.name, operator: In, values: [a]}]}
      - {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [zone-b]}]}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: name-or-zone, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-name-or-zone
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-empty-term}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-empty-term}
  claimRef: {namespace: default, name: empty-term}
  nodeAffinity: {required: {nodeSelectorTerms: [{}]}}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: empty-term, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-empty-term
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-zone-not-in}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-zone-not-in}
  claimRef: {namespace: default, name: zone-not-in}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: topology.kubernetes.io/zone, operator: NotIn, values: [zone-a]}]}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: zone-not-in, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-zone-not-in
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-unparsable}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-unparsable}
  claimRef: {namespace: default, name: unparsable}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: size, operator: Gt, values: [many]}]}]}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unparsable, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-unparsable
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-unparsable-or-zone}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-unparsable-or-zone}
  claimRef: {namespace: default, name: unparsable-or-zone}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: size, operator: Gt, values: [many]}]}
      - {matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [zone-b]}]}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unparsable-or-zone, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-unparsable-or-zone
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-hostname-label}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  csi: {driver: disk.csi.example.com, volumeHandle: pv-hostname-label}
  claimRef: {namespace: default, name: hostname-label}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}]
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: hostname-label, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-hostname-label
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: spare}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: spare}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]}
status: {phase: Available}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unbound-name-in}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
