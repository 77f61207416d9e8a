apiVersion: v1
kind: Pod
metadata: {name: terminating-peer, labels: {app: web}}
spec:
  priorityClassName: high
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-terminating-peer, labels: {app: api}}
spec:
  priorityClassName: high
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: api}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-selector, labels: {app: web}}
spec:
  priorityClassName: high
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
