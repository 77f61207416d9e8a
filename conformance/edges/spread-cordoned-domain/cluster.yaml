apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a, topology.kubernetes.io/zone: zone-a}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: cordoned, labels: {kubernetes.io/hostname: cordoned, topology.kubernetes.io/zone: zone-b}}
spec: {unschedulable: true}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: web, labels: {app: web}}
spec:
  nodeName: a
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: leaving, labels: {app: old}, deletionTimestamp: '2030-01-01T00:00:00Z'}
spec:
  nodeName: a
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: elsewhere, namespace: shop, labels: {app: api}}
spec:
  nodeName: a
  containers: [{name: app, image: app}]
status: {phase: Running}
