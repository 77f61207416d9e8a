apiVersion: v1
kind: Node
metadata: {name: request, labels: {kubernetes.io/hostname: request}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-request}
spec:
  nodeName: request
  resources: {requests: {cpu: '3'}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: limit-only, labels: {kubernetes.io/hostname: limit-only}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-limit-only}
spec:
  nodeName: limit-only
  resources: {limits: {cpu: '3'}}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: limit-and-container, labels: {kubernetes.io/hostname: limit-and-container}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-limit-and-container}
spec:
  nodeName: limit-and-container
  resources: {limits: {cpu: '3'}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: memory-only, labels: {kubernetes.io/hostname: memory-only}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-memory-only}
spec:
  nodeName: memory-only
  resources: {requests: {memory: 4Gi}}
  containers: [{name: a, image: app}, {name: b, image: app}, {name: c, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: memory-and-one-cpu, labels: {kubernetes.io/hostname: memory-and-one-cpu}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-memory-and-one-cpu}
spec:
  nodeName: memory-and-one-cpu
  resources: {requests: {memory: 4Gi}}
  containers:
  - {name: a, image: app, resources: {requests: {cpu: '1'}}}
  - {name: b, image: app}
  - {name: c, image: app}
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: both, labels: {kubernetes.io/hostname: both}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-both}
spec:
  nodeName: both
  resources: {requests: {cpu: 50m, memory: 50Mi}}
  containers: [{name: a, image: app}, {name: b, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: plain, labels: {kubernetes.io/hostname: plain}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-plain}
spec:
  nodeName: plain
  containers: [{name: a, image: app}, {name: b, image: app}, {name: c, image: app}]
status: {phase: Running}
