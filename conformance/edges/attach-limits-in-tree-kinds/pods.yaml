apiVersion: v1
kind: Pod
metadata: {name: ebs-one}
spec:
  volumes: [{name: v0, awsElasticBlockStore: {volumeID: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ebs-two}
spec:
  volumes:
  - {name: v0, awsElasticBlockStore: {volumeID: one}}
  - {name: v1, awsElasticBlockStore: {volumeID: two}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gce-one}
spec:
  volumes: [{name: v0, gcePersistentDisk: {pdName: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gce-two}
spec:
  volumes: [{name: v0, gcePersistentDisk: {pdName: one}}, {name: v1, gcePersistentDisk: {pdName: two}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: azure-disk-one}
spec:
  volumes: [{name: v0, azureDisk: {kind: Managed, diskName: one, diskURI: /subscriptions/example/disks/one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: azure-disk-two}
spec:
  volumes:
  - {name: v0, azureDisk: {kind: Managed, diskName: one, diskURI: /subscriptions/example/disks/one}}
  - {name: v1, azureDisk: {kind: Managed, diskName: two, diskURI: /subscriptions/example/disks/two}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: cinder-one}
spec:
  volumes: [{name: v0, cinder: {volumeID: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: cinder-two}
spec:
  volumes: [{name: v0, cinder: {volumeID: one}}, {name: v1, cinder: {volumeID: two}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: portworx-one}
spec:
  volumes: [{name: v0, portworxVolume: {volumeID: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: portworx-two}
spec:
  volumes: [{name: v0, portworxVolume: {volumeID: one}}, {name: v1, portworxVolume: {volumeID: two}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: vsphere-one}
spec:
  volumes: [{name: v0, vsphereVolume: {volumePath: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: vsphere-two}
spec:
  volumes: [{name: v0, vsphereVolume: {volumePath: one}}, {name: v1, vsphereVolume: {volumePath: two}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: azure-file-one}
spec:
  volumes: [{name: v0, azureFile: {secretName: key, shareName: one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: azure-file-two}
spec:
  volumes:
  - {name: v0, azureFile: {secretName: key, shareName: one}}
  - {name: v1, azureFile: {secretName: key, shareName: two}}
  containers: [{name: app, image: app}]
