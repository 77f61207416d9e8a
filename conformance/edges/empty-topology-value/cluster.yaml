apiVersion: v1
kind: Node
metadata: {name: blank-1, labels: {kubernetes.io/hostname: blank-1, rack: ''}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: blank-2, labels: {kubernetes.io/hostname: blank-2, rack: ''}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: r1, labels: {kubernetes.io/hostname: r1, rack: r1}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: absent, labels: {kubernetes.io/hostname: absent}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: web-1, labels: {app: web}}
spec:
  nodeName: blank-1
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: web-2, labels: {app: web}}
spec:
  nodeName: absent
  containers: [{name: app, image: app}]
status: {phase: Running}
