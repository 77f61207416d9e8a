apiVersion: v1
kind: Node
metadata: {name: small-0, labels: {kubernetes.io/hostname: small-0}}
status: {allocatable: {cpu: '1', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: small-1, labels: {kubernetes.io/hostname: small-1}}
status: {allocatable: {cpu: '1', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: small-2, labels: {kubernetes.io/hostname: small-2}}
status: {allocatable: {cpu: '1', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: small-3, labels: {kubernetes.io/hostname: small-3}}
status: {allocatable: {cpu: '1', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: small-4, labels: {kubernetes.io/hostname: small-4}}
status: {allocatable: {cpu: '1', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: small-5, labels: {kubernetes.io/hostname: small-5}}
status: {allocatable: {cpu: '1', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: small-6, labels: {kubernetes.io/hostname: small-6}}
status: {allocatable: {cpu: '1', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: small-7, labels: {kubernetes.io/hostname: small-7}}
status: {allocatable: {cpu: '1', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: small-8, labels: {kubernetes.io/hostname: small-8}}
status: {allocatable: {cpu: '1', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: small-9, labels: {kubernetes.io/hostname: small-9}}
status: {allocatable: {cpu: '1', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: tainted-0, labels: {kubernetes.io/hostname: tainted-0}}
spec: {taints: [{key: team-0, effect: NoSchedule}]}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: tainted-1, labels: {kubernetes.io/hostname: tainted-1}}
spec: {taints: [{key: team-1, effect: NoSchedule}]}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: cordoned, labels: {kubernetes.io/hostname: cordoned}}
spec: {unschedulable: true}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: busy-0, labels: {kubernetes.io/hostname: busy-0}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-busy-0}
spec:
  nodeName: busy-0
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: busy-1, labels: {kubernetes.io/hostname: busy-1}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-busy-1}
spec:
  nodeName: busy-1
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
status: {phase: Running}
