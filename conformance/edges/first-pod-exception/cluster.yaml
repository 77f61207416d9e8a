apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a, topology.kubernetes.io/zone: zone-a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b, topology.kubernetes.io/zone: zone-b}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: no-zone, labels: {kubernetes.io/hostname: no-zone}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: stray, labels: {app: stray}}
spec:
  nodeName: no-zone
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: db, labels: {app: db}}
spec:
  nodeName: a
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: leaving, labels: {app: leaving}, deletionTimestamp: '2030-01-01T00:00:00Z'}
spec:
  nodeName: b
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: finished, labels: {app: finished}}
spec:
  nodeName: b
  containers: [{name: app, image: app}]
status: {phase: Succeeded}
---
apiVersion: v1
kind: Pod
metadata: {name: front, labels: {tier: front}}
spec:
  nodeName: a
  containers: [{name: app, image: app}]
status: {phase: Running}
