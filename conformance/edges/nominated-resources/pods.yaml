apiVersion: v1
kind: Pod
metadata: {name: no-priority}
spec:
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '2'}
---
apiVersion: v1
kind: Pod
metadata: {name: low}
spec:
  priorityClassName: low
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '2'}
---
apiVersion: v1
kind: Pod
metadata: {name: normal}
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
metadata: {name: high}
spec:
  priorityClassName: high
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '2'}
---
apiVersion: v1
kind: Pod
metadata: {name: fits-beside-them}
spec:
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '1'}
