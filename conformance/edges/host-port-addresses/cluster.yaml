apiVersion: v1
kind: Node
metadata: {name: no-address, labels: {kubernetes.io/hostname: no-address}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-no-address}
spec:
  nodeName: no-address
  containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80}]}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: zeros, labels: {kubernetes.io/hostname: zeros}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-zeros}
spec:
  nodeName: zeros
  containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, hostIP: '0.0.0.0'}]}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: colons, labels: {kubernetes.io/hostname: colons}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-colons}
spec:
  nodeName: colons
  containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, hostIP: '::'}]}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: v6-loopback, labels: {kubernetes.io/hostname: v6-loopback}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-v6-loopback}
spec:
  nodeName: v6-loopback
  containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, hostIP: '::1'}]}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: v4-loopback, labels: {kubernetes.io/hostname: v4-loopback}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-v4-loopback}
spec:
  nodeName: v4-loopback
  containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, hostIP: '127.0.0.1'}]}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: sctp, labels: {kubernetes.io/hostname: sctp}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-sctp}
spec:
  nodeName: sctp
  containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, protocol: SCTP}]}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: udp, labels: {kubernetes.io/hostname: udp}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-udp}
spec:
  nodeName: udp
  containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, protocol: UDP}]}]
status: {phase: Running}
