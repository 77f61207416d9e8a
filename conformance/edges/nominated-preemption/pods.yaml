apiVersion: v1
kind: Pod
metadata: {name: equal}
spec:
  priorityClassName: normal
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '2'}
---
apiVersion: v1
kind: Pod
metadata: {name: equal-too-large}
spec:
  priorityClassName: normal
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '3'}
---
apiVersion: v1
kind: Pod
metadata: {name: higher}
spec:
  priorityClassName: high
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '2'}
