apiVersion: v1
kind: Pod
metadata: {name: no-priority}
spec:
  containers:
  - name: app
    image: example/app:1
    ports:
    - {containerPort: 80, hostPort: 80, protocol: TCP}
---
apiVersion: v1
kind: Pod
metadata: {name: low}
spec:
  priorityClassName: low
  containers:
  - name: app
    image: example/app:1
    ports:
    - {containerPort: 80, hostPort: 80, protocol: TCP}
---
apiVersion: v1
kind: Pod
metadata: {name: normal}
spec:
  priorityClassName: normal
  containers:
  - name: app
    image: example/app:1
    ports:
    - {containerPort: 80, hostPort: 80, protocol: TCP}
---
apiVersion: v1
kind: Pod
metadata: {name: high}
spec:
  priorityClassName: high
  containers:
  - name: app
    image: example/app:1
    ports:
    - {containerPort: 80, hostPort: 80, protocol: TCP}
---
apiVersion: v1
kind: Pod
metadata: {name: other-port}
spec:
  containers:
  - name: app
    image: example/app:1
    ports:
    - {containerPort: 443, hostPort: 443, protocol: TCP}
