apiVersion: v1
kind: Pod
metadata: {name: still-fits, namespace: default, uid: still-fits}
spec:
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '1'}
status: {phase: Pending, nominatedNodeName: a}
---
apiVersion: v1
kind: Pod
metadata: {name: no-longer-fits, namespace: default, uid: no-longer-fits}
spec:
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '3'}
status: {phase: Pending, nominatedNodeName: a}
---
apiVersion: v1
kind: Pod
metadata: {name: node-is-gone, namespace: default, uid: node-is-gone}
spec:
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '1'}
status: {phase: Pending, nominatedNodeName: gone}
---
apiVersion: v1
kind: Pod
metadata: {name: fits-nowhere, namespace: default, uid: fits-nowhere}
spec:
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '5'}
status: {phase: Pending, nominatedNodeName: a}
