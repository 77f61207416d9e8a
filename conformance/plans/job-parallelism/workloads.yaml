apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  parallelism: 5
  completions: 2
  template:
    metadata:
      labels: {app: migrate}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels: {app: migrate}
            topologyKey: kubernetes.io/hostname
      restartPolicy: Never
      containers:
      - name: app
        image: example/app:1
        resources:
          requests: {cpu: '1'}
---
apiVersion: batch/v1
kind: Job
metadata: {name: render}
spec:
  parallelism: 4
  completions: 10
  template:
    metadata:
      labels: {app: render}
    spec:
      restartPolicy: Never
      containers:
      - name: app
        image: example/app:1
        resources:
          requests: {cpu: '3'}
