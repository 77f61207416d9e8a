apiVersion: apps/v1
kind: Deployment
metadata: {name: audit}
spec:
  replicas: 1
  selector: {matchLabels: {app: audit}}
  template:
    metadata: {labels: {app: audit}}
    spec:
      nodeSelector: {compliance: pci}
      containers: [{name: app, image: "example/app:1", resources: {requests: {cpu: 10m}}}]
