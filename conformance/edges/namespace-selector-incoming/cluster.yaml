apiVersion: v1
kind: Namespace
metadata: {name: red, labels: {team: red}}
---
apiVersion: v1
kind: Namespace
metadata: {name: blue, labels: {team: blue}}
---
apiVersion: v1
kind: Namespace
metadata: {name: bare}
---
apiVersion: v1
kind: Node
metadata: {name: red, labels: {kubernetes.io/hostname: red}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: db, namespace: red, labels: {app: db}}
spec:
  nodeName: red
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: blue, labels: {kubernetes.io/hostname: blue}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: db, namespace: blue, labels: {app: db}}
spec:
  nodeName: blue
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: bare, labels: {kubernetes.io/hostname: bare}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: db, namespace: bare, labels: {app: db}}
spec:
  nodeName: bare
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: empty, labels: {kubernetes.io/hostname: empty}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
