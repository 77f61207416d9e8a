apiVersion: v1
kind: Node
metadata: {name: writer, labels: {kubernetes.io/hostname: writer}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-writer}
spec:
  nodeName: writer
  volumes:
  - {name: v0, awsElasticBlockStore: {volumeID: one}}
  - {name: v1, gcePersistentDisk: {pdName: one}}
  - {name: v2, iscsi: {targetPortal: '192.0.2.1', iqn: 'iqn.2025-01.com.example:one', lun: 0}}
  - {name: v3, rbd: {monitors: [m1, m2], image: one}}
  - {name: v4, azureDisk: {kind: Managed, diskName: one, diskURI: /subscriptions/example/disks/one}}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: reader, labels: {kubernetes.io/hostname: reader}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-reader}
spec:
  nodeName: reader
  volumes:
  - {name: v0, awsElasticBlockStore: {volumeID: one, readOnly: true}}
  - {name: v1, gcePersistentDisk: {pdName: one, readOnly: true}}
  - {name: v2, iscsi: {targetPortal: '192.0.2.1', iqn: 'iqn.2025-01.com.example:one', lun: 0, readOnly: true}}
  - {name: v3, rbd: {monitors: [m1, m2], image: one, readOnly: true}}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-ebs}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: block
  awsElasticBlockStore: {volumeID: one}
  claimRef: {namespace: default, name: ebs}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: ebs, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: block
  resources: {requests: {storage: 10Gi}}
  volumeName: pv-ebs
status: {phase: Bound}
