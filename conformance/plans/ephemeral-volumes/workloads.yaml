apiVersion: apps/v1
kind: Deployment
metadata: {name: build}
spec:
  replicas: 2
  selector:
    matchLabels: {app: build}
  template:
    metadata:
      labels: {app: build}
    spec:
      volumes:
      - name: scratch
        ephemeral:
          volumeClaimTemplate:
            spec:
              accessModes: [ReadWriteOnce]
              storageClassName: local
              resources:
                requests: {storage: 10Gi}
      containers:
      - {name: app, image: 'example/app:1'}
