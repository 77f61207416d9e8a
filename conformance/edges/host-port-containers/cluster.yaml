apiVersion: v1
kind: Node
metadata: {name: sidecar, labels: {kubernetes.io/hostname: sidecar}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-sidecar}
spec:
  nodeName: sidecar
  initContainers:
  - {name: side, image: app, restartPolicy: Always, ports: [{containerPort: 8080, hostPort: 80}]}
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: init, labels: {kubernetes.io/hostname: init}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-init}
spec:
  nodeName: init
  initContainers: [{name: init, image: app, ports: [{containerPort: 8080, hostPort: 80}]}]
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: host-network, labels: {kubernetes.io/hostname: host-network}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-host-network}
spec:
  nodeName: host-network
  hostNetwork: true
  containers: [{name: app, image: app, ports: [{containerPort: 80}]}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: host-network-sidecar, labels: {kubernetes.io/hostname: host-network-sidecar}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-host-network-sidecar}
spec:
  nodeName: host-network-sidecar
  hostNetwork: true
  initContainers: [{name: side, image: app, restartPolicy: Always, ports: [{containerPort: 80}]}]
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: container-port, labels: {kubernetes.io/hostname: container-port}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-container-port}
spec:
  nodeName: container-port
  containers: [{name: app, image: app, ports: [{containerPort: 80}]}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: terminating, labels: {kubernetes.io/hostname: terminating}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-terminating, deletionTimestamp: '2030-01-01T00:00:00Z'}
spec:
  nodeName: terminating
  containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80}]}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: finished, labels: {kubernetes.io/hostname: finished}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-finished}
spec:
  nodeName: finished
  containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80}]}]
status: {phase: Failed}
