apiVersion: v1
kind: Pod
metadata: {name: no-requests}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: explicit-zeros}
spec:
  containers:
  - name: app
    image: app
    resources: {requests: {cpu: '0', memory: '0', ephemeral-storage: '0'}, limits: {example.com/gpu: '0'}}
---
apiVersion: v1
kind: Pod
metadata: {name: one-millicore}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: one-byte}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: one-byte-of-disk}
spec: {containers: [{name: app, image: app, resources: {requests: {ephemeral-storage: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: one-gpu}
spec: {containers: [{name: app, image: app, resources: {limits: {example.com/gpu: '1'}}}]}
