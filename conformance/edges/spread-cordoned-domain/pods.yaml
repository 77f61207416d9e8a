apiVersion: v1
kind: Pod
metadata: {name: taints-ignored, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: taints-honoured, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    nodeTaintsPolicy: Honor
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: peer-terminating, labels: {app: old}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: old}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: peer-in-other-namespace, labels: {app: api}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: api}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-selector, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-selector-with-label-keys, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {}
    matchLabelKeys: [app]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: missing-label-first, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: rack
    labelSelector: {matchLabels: {app: web}}
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: missing-label-second, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: rack
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
