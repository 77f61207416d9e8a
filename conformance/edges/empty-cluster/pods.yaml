apiVersion: v1
kind: Pod
metadata: {name: plain}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: missing-claim}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: absent}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gated}
spec:
  schedulingGates: [{name: example.com/wait}]
  containers: [{name: app, image: app}]
