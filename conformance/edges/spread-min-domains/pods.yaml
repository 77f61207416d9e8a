apiVersion: v1
kind: Pod
metadata: {name: three-of-three, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    minDomains: 3
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: four-of-three, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    minDomains: 4
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: four-of-three-skew-2, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 2
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    minDomains: 4
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: four-of-three-not-self, labels: {app: api}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    minDomains: 4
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
    minDomains: 3
    nodeTaintsPolicy: Honor
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: affinity-honoured, labels: {app: web}}
spec:
  nodeSelector: {kubernetes.io/hostname: a}
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    minDomains: 2
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: affinity-ignored, labels: {app: web}}
spec:
  nodeSelector: {kubernetes.io/hostname: a}
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    minDomains: 2
    nodeAffinityPolicy: Ignore
  containers: [{name: app, image: app}]
