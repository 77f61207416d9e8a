apiVersion: apps/v1
kind: Deployment
metadata: {name: ingress}
spec:
  replicas: 3
  selector:
    matchLabels: {app: ingress}
  template:
    metadata:
      labels: {app: ingress}
    spec:
      containers:
      - name: app
        image: example/app:1
        ports:
        - {containerPort: 443, hostPort: 443}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: metrics}
spec:
  replicas: 2
  selector:
    matchLabels: {app: metrics}
  template:
    metadata:
      labels: {app: metrics}
    spec:
      containers:
      - name: app
        image: example/app:1
        ports:
        - {containerPort: 9100, hostPort: 9100}
