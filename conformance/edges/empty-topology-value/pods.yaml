apiVersion: v1
kind: Pod
metadata: {name: affinity}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: rack, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: anti-affinity}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: rack, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 10, podAffinityTerm: {topologyKey: rack, labelSelector: {matchLabels: {app: web}}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: hard-spread, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: rack
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: soft-spread, labels: {app: web}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    topologyKey: rack
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
