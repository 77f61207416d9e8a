apiVersion: v1
kind: Node
metadata: {name: plain, labels: {kubernetes.io/hostname: plain}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: plain}
spec:
  drivers:
  - {name: ebs.csi.aws.com, nodeID: plain, allocatable: {count: 1}}
  - {name: pd.csi.storage.gke.io, nodeID: plain, allocatable: {count: 1}}
  - {name: disk.csi.azure.com, nodeID: plain, allocatable: {count: 1}}
  - {name: cinder.csi.openstack.org, nodeID: plain, allocatable: {count: 1}}
  - {name: pxd.portworx.com, nodeID: plain, allocatable: {count: 1}}
  - {name: csi.vsphere.vmware.com, nodeID: plain, allocatable: {count: 1}}
  - {name: file.csi.azure.com, nodeID: plain, allocatable: {count: 1}}
---
apiVersion: v1
kind: Node
metadata: {name: migrated, labels: {kubernetes.io/hostname: migrated}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata:
  name: migrated
  annotations:
    storage.alpha.kubernetes.io/migrated-plugins: 'kubernetes.io/portworx-volume,kubernetes.io/vsphere-volume,kubernetes.io/azure-file'
spec:
  drivers:
  - {name: ebs.csi.aws.com, nodeID: migrated, allocatable: {count: 1}}
  - {name: pd.csi.storage.gke.io, nodeID: migrated, allocatable: {count: 1}}
  - {name: disk.csi.azure.com, nodeID: migrated, allocatable: {count: 1}}
  - {name: cinder.csi.openstack.org, nodeID: migrated, allocatable: {count: 1}}
  - {name: pxd.portworx.com, nodeID: migrated, allocatable: {count: 1}}
  - {name: csi.vsphere.vmware.com, nodeID: migrated, allocatable: {count: 1}}
  - {name: file.csi.azure.com, nodeID: migrated, allocatable: {count: 1}}
---
apiVersion: v1
kind: Node
metadata: {name: no-csi-node, labels: {kubernetes.io/hostname: no-csi-node}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
