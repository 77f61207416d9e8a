apiVersion: v1
kind: Pod
metadata: {name: exhausted}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: exhausted}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: allows-one}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: allows-one}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-selector}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: empty-selector}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: null-selector}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: null-selector}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: other-namespace}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: other-namespace}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: already-disrupted}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: already-disrupted}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-budgets}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: two-budgets}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: unlabelled}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: unlabelled}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: negative-selector}
spec:
  priorityClassName: high
  nodeSelector: {kubernetes.io/hostname: negative-selector}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
