apiVersion: v1
kind: Pod
metadata: {name: ebs-write}
spec:
  volumes: [{name: v0, awsElasticBlockStore: {volumeID: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ebs-read}
spec:
  volumes: [{name: v0, awsElasticBlockStore: {volumeID: one, readOnly: true}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ebs-other}
spec:
  volumes: [{name: v0, awsElasticBlockStore: {volumeID: two}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gce-write}
spec:
  volumes: [{name: v0, gcePersistentDisk: {pdName: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gce-read}
spec:
  volumes: [{name: v0, gcePersistentDisk: {pdName: one, readOnly: true}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gce-other}
spec:
  volumes: [{name: v0, gcePersistentDisk: {pdName: two}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: iscsi-write}
spec:
  volumes: [{name: v0, iscsi: {targetPortal: '192.0.2.1', iqn: 'iqn.2025-01.com.example:one', lun: 0}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: iscsi-read}
spec:
  volumes:
  - {name: v0, iscsi: {targetPortal: '192.0.2.1', iqn: 'iqn.2025-01.com.example:one', lun: 0, readOnly: true}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: iscsi-other}
spec:
  volumes: [{name: v0, iscsi: {targetPortal: '192.0.2.1', iqn: 'iqn.2025-01.com.example:two', lun: 0}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: rbd-write}
spec:
  volumes: [{name: v0, rbd: {monitors: [m1, m2], image: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: rbd-read}
spec:
  volumes: [{name: v0, rbd: {monitors: [m1, m2], image: one, readOnly: true}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: rbd-other}
spec:
  volumes: [{name: v0, rbd: {monitors: [m1, m2], image: two}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: iscsi-other-lun-and-portal}
spec:
  volumes: [{name: v0, iscsi: {targetPortal: '192.0.2.2', iqn: 'iqn.2025-01.com.example:one', lun: 1}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: rbd-one-common-monitor}
spec:
  volumes: [{name: v0, rbd: {monitors: [m2, m3], image: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: rbd-other-monitors}
spec:
  volumes: [{name: v0, rbd: {monitors: [m3], image: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: rbd-default-pool-named}
spec:
  volumes: [{name: v0, rbd: {monitors: [m1, m2], image: one, pool: rbd}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: rbd-other-pool}
spec:
  volumes: [{name: v0, rbd: {monitors: [m1, m2], image: one, pool: fast}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: azure-unchecked}
spec:
  volumes: [{name: v0, azureDisk: {kind: Managed, diskName: one, diskURI: /subscriptions/example/disks/one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ebs-through-claim}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: ebs}}]
  containers: [{name: app, image: app}]
