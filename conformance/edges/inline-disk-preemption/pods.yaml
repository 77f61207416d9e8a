apiVersion: v1
kind: Pod
metadata: {name: held-by-equal}
spec:
  priorityClassName: high
  volumes: [{name: v0, awsElasticBlockStore: {volumeID: two}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: held-by-lower}
spec:
  priorityClassName: high
  volumes: [{name: v0, awsElasticBlockStore: {volumeID: one}}]
  containers: [{name: app, image: app}]
