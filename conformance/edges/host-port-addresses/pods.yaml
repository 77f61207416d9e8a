apiVersion: v1
kind: Pod
metadata: {name: no-address}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: zeros}
spec:
  containers:
  - {name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, hostIP: '0.0.0.0', protocol: TCP}]}
---
apiVersion: v1
kind: Pod
metadata: {name: colons}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, hostIP: '::'}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: v6-loopback}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, hostIP: '::1'}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: v6-loopback-spelled-out}
spec:
  containers:
  - {name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, hostIP: '0:0:0:0:0:0:0:1'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: v4-other}
spec:
  containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, hostIP: '127.0.0.2'}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: sctp}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 80, protocol: SCTP}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: other-port}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 81}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: port-zero}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 8080, hostPort: 0}]}]}
