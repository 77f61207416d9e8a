apiVersion: v1
kind: Pod
metadata: {name: native-name-fits}
spec: {containers: [{name: app, image: app, resources: {requests: {kubernetes.io/batch-cpu: '2'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: native-name-fraction-over}
spec: {containers: [{name: app, image: app, resources: {requests: {kubernetes.io/batch-cpu: 2001m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: everything-short}
spec:
  containers:
  - name: app
    image: app
    resources: {requests: {cpu: '5', memory: 17Gi, ephemeral-storage: 11Gi}, limits: {example.com/gpu: '3'}}
---
apiVersion: v1
kind: Pod
metadata: {name: sidecar-after-init}
spec:
  initContainers:
  - {name: init, image: app, resources: {limits: {example.com/gpu: '2'}}}
  - {name: side, image: app, resources: {limits: {example.com/gpu: '1'}}, restartPolicy: Always}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: sidecar-before-init}
spec:
  initContainers:
  - {name: side, image: app, resources: {limits: {example.com/gpu: '1'}}, restartPolicy: Always}
  - {name: init, image: app, resources: {limits: {example.com/gpu: '2'}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-dir-size-is-no-request}
spec:
  volumes: [{name: v0, emptyDir: {sizeLimit: 1Ti}}]
  containers: [{name: app, image: app}]
