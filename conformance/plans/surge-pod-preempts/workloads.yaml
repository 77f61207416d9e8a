apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 2
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      priorityClassName: high
      containers:
      - name: app
        image: example/app:1
        resources:
          requests: {cpu: '3'}
