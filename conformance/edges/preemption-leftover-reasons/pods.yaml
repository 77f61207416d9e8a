apiVersion: v1
kind: Pod
metadata: {name: port-then-cpu}
spec:
  priorityClassName: high
  containers:
  - {name: app, image: app, resources: {requests: {cpu: '4'}}, ports: [{containerPort: 8080, hostPort: 80}]}
---
apiVersion: v1
kind: Pod
metadata: {name: affinity-to-lower-priority}
spec:
  priorityClassName: high
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: rival-on-other-node}
spec:
  priorityClassName: high
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: rival}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-then-missing-label}
spec:
  priorityClassName: high
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: rack
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: affinity-waived-as-first-pod, labels: {app: cache}}
spec:
  priorityClassName: high
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
