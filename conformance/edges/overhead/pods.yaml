apiVersion: v1
kind: Pod
metadata: {name: overhead-alone}
spec:
  runtimeClassName: vm
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: beside-running-exact}
spec:
  runtimeClassName: vm
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: beside-running-over}
spec:
  runtimeClassName: vm
  containers: [{name: app, image: app, resources: {requests: {cpu: 2001m}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: whole-node-exact}
spec:
  runtimeClassName: vm
  containers: [{name: app, image: app, resources: {requests: {cpu: 3500m}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: whole-node-over}
spec:
  runtimeClassName: vm
  containers: [{name: app, image: app, resources: {requests: {cpu: 3501m}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: init-over}
spec:
  runtimeClassName: vm
  initContainers: [{name: init, image: app, resources: {requests: {cpu: 3501m}}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-exact}
spec:
  runtimeClassName: vm
  resources: {requests: {cpu: 3500m}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-over}
spec:
  runtimeClassName: vm
  resources: {requests: {cpu: 3501m}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: extended-overhead}
spec:
  runtimeClassName: device
  containers: [{name: app, image: app}]
