apiVersion: v1
kind: Pod
metadata: {name: valid-highest}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 65535, hostPort: 65535}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-same-container-port}
spec:
  containers:
  - {name: c0, image: app, ports: [{containerPort: 80}]}
  - {name: c1, image: app, ports: [{containerPort: 80}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-other-protocol}
spec:
  containers:
  - {name: c0, image: app, ports: [{containerPort: 80, hostPort: 80}]}
  - {name: c1, image: app, ports: [{containerPort: 80, hostPort: 80, protocol: UDP}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-other-address}
spec:
  containers:
  - {name: c0, image: app, ports: [{containerPort: 80, hostPort: 80, hostIP: '127.0.0.1'}]}
  - {name: c1, image: app, ports: [{containerPort: 80, hostPort: 80, hostIP: '127.0.0.2'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-wildcard-spelled-two-ways}
spec:
  containers:
  - {name: c0, image: app, ports: [{containerPort: 80, hostPort: 80}]}
  - {name: c1, image: app, ports: [{containerPort: 80, hostPort: 80, hostIP: '0.0.0.0'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-address-not-an-ip}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80, hostIP: localhost}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-init-repeats-container}
spec:
  initContainers: [{name: init, image: app, ports: [{containerPort: 80, hostPort: 80}]}]
  containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-sidecar-repeats-container}
spec:
  initContainers:
  - {name: side, image: app, restartPolicy: Always, ports: [{containerPort: 80, hostPort: 80}]}
  containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-host-network-equal}
spec:
  hostNetwork: true
  containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-host-network-zero}
spec:
  hostNetwork: true
  containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 0}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-host-network-init-differs}
spec:
  hostNetwork: true
  initContainers: [{name: init, image: app, ports: [{containerPort: 80, hostPort: 81}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-port-too-high}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 65536}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: host-port-negative}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: -1}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: container-port-zero}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 0, hostPort: 80}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: container-port-too-high}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 65536, hostPort: 80}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: no-container-port}
spec: {containers: [{name: app, image: app, ports: [{hostPort: 80}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: lower-case-protocol}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80, protocol: tcp}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: unknown-protocol}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80, protocol: HTTP}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: duplicate-in-container}
spec:
  containers:
  - {name: app, image: app, ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81, hostPort: 80}]}
---
apiVersion: v1
kind: Pod
metadata: {name: duplicate-across-containers}
spec:
  containers:
  - {name: c0, image: app, ports: [{containerPort: 80, hostPort: 80}]}
  - {name: c1, image: app, ports: [{containerPort: 81, hostPort: 80, protocol: TCP}]}
---
apiVersion: v1
kind: Pod
metadata: {name: duplicate-in-init}
spec:
  initContainers:
  - {name: init, image: app, ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81, hostPort: 80}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-network-differs}
spec:
  hostNetwork: true
  containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 81}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-network-duplicate}
spec:
  hostNetwork: true
  containers:
  - {name: c0, image: app, ports: [{containerPort: 80}]}
  - {name: c1, image: app, ports: [{containerPort: 80}]}
