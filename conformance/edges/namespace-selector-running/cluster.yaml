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
metadata: {name: anti-not-in, labels: {kubernetes.io/hostname: anti-not-in}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-anti-not-in}
spec:
  nodeName: anti-not-in
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [red]}]}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: anti-does-not-exist, labels: {kubernetes.io/hostname: anti-does-not-exist}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-anti-does-not-exist}
spec:
  nodeName: anti-does-not-exist
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        namespaceSelector: {matchExpressions: [{key: team, operator: DoesNotExist}]}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: prefers-not-in, labels: {kubernetes.io/hostname: prefers-not-in}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-prefers-not-in}
spec:
  nodeName: prefers-not-in
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: web}}
          namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [red]}]}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: requires-not-in, labels: {kubernetes.io/hostname: requires-not-in}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-requires-not-in}
spec:
  nodeName: requires-not-in
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [red]}]}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: empty, labels: {kubernetes.io/hostname: empty}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
