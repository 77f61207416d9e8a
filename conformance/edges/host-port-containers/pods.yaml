apiVersion: v1
kind: Pod
metadata: {name: container}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: sidecar}
spec:
  initContainers:
  - {name: side, image: app, restartPolicy: Always, ports: [{containerPort: 8080, hostPort: 80}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: init}
spec:
  initContainers: [{name: init, image: app, ports: [{containerPort: 8080, hostPort: 80}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-network}
spec:
  hostNetwork: true
  containers: [{name: app, image: app, ports: [{containerPort: 80}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-network-init}
spec:
  hostNetwork: true
  initContainers: [{name: init, image: app, ports: [{containerPort: 80}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-network-no-ports}
spec:
  hostNetwork: true
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: container-port}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 80}]}]}
