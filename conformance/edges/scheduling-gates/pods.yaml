apiVersion: v1
kind: Pod
metadata: {name: one-gate}
spec:
  schedulingGates: [{name: example.com/wait}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-gates}
spec:
  schedulingGates: [{name: example.com/wait}, {name: quota}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gated-and-too-large}
spec:
  schedulingGates: [{name: example.com/wait}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '9'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: gated-and-invalid}
spec:
  schedulingGates: [{name: example.com/wait}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}, limits: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-list}
spec:
  schedulingGates: []
  containers: [{name: app, image: app}]
