apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: Node
metadata: {name: plain, labels: {kubernetes.io/hostname: plain}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: plain}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: plain}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [plain]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: larger, labels: {kubernetes.io/hostname: larger}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: larger}
spec:
  capacity: {storage: 11G}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: larger}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [larger]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: smaller, labels: {kubernetes.io/hostname: smaller}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: smaller}
spec:
  capacity: {storage: 10G}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: smaller}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [smaller]}]}
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: block, labels: {kubernetes.io/hostname: block}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: block}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: block}
  volumeMode: Block
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [block]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: many, labels: {kubernetes.io/hostname: many}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: many}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteMany]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: many}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [many]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: once-and-many, labels: {kubernetes.io/hostname: once-and-many}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: once-and-many}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce, ReadWriteMany]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: once-and-many}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [once-and-many]}]}
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: fast, labels: {kubernetes.io/hostname: fast}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: fast, labels: {tier: fast}}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: fast}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [fast]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: gold, labels: {kubernetes.io/hostname: gold}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: gold}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: gold}
  volumeAttributesClassName: gold
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [gold]}]}]
status: {phase: Available}
---
apiVersion: v1
kind: Node
metadata: {name: released, labels: {kubernetes.io/hostname: released}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: released}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: released}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [released]}]}
status: {phase: Released}
---
apiVersion: v1
kind: Node
metadata: {name: pending, labels: {kubernetes.io/hostname: pending}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pending}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: local
  csi: {driver: disk.csi.example.com, volumeHandle: pending}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [pending]}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: plain}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: one-byte-more}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: '10737418241'}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: block}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
  volumeMode: Block
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: many}
spec:
  accessModes: [ReadWriteMany]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: once-and-many}
spec:
  accessModes: [ReadWriteOnce, ReadWriteMany]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: once-pod}
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: selector}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
  selector: {matchLabels: {tier: fast}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: selector-not-in}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
  selector: {matchExpressions: [{key: tier, operator: NotIn, values: [fast]}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: selector-empty}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
  selector: {}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: attributes}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources: {requests: {storage: 10Gi}}
  volumeAttributesClassName: gold
