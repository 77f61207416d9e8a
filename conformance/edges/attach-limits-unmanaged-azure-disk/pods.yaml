apiVersion: v1
kind: Pod
metadata: {name: managed}
spec:
  volumes: [{name: v0, azureDisk: {kind: Managed, diskName: one, diskURI: /subscriptions/example/disks/one}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unmanaged}
spec:
  volumes: [{name: v0, azureDisk: {diskName: one, diskURI: 'https://disks.example.com/one.vhd'}}]
  containers: [{name: app, image: app}]
