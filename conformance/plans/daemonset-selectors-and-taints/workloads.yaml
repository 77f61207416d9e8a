apiVersion: apps/v1
kind: DaemonSet
metadata: {name: driver}
spec:
  selector:
    matchLabels: {app: driver}
  template:
    metadata:
      labels: {app: driver}
    spec:
      nodeSelector: {pool: gpu}
      tolerations:
      - {key: dedicated, value: gpu}
      containers:
      - {name: app, image: 'example/app:1'}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: logs}
spec:
  selector:
    matchLabels: {app: logs}
  template:
    metadata:
      labels: {app: logs}
    spec:
      containers:
      - {name: app, image: 'example/app:1'}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: network}
spec:
  selector:
    matchLabels: {app: network}
  template:
    metadata:
      labels: {app: network}
    spec:
      tolerations:
      - {operator: Exists}
      containers:
      - {name: app, image: 'example/app:1'}
