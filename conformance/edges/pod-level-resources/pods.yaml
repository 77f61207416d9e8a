apiVersion: v1
kind: Pod
metadata: {name: request-2}
spec:
  resources: {requests: {cpu: '2'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: request-2001m}
spec:
  resources: {requests: {cpu: 2001m}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: limit-only-2}
spec:
  resources: {limits: {cpu: '2'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: limit-only-3}
spec:
  resources: {limits: {cpu: '3'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: limit-3-container-request-1}
spec:
  resources: {limits: {cpu: '3'}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: limit-3-container-limit-1}
spec:
  resources: {limits: {cpu: '3'}}
  containers: [{name: app, image: app, resources: {limits: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: limit-3-container-request-0}
spec:
  resources: {limits: {cpu: '3'}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '0'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: limit-3-init-request-1}
spec:
  initContainers: [{name: init, image: app, resources: {requests: {cpu: '1'}}}]
  resources: {limits: {cpu: '3'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: limit-3-container-memory-only}
spec:
  resources: {limits: {cpu: '3'}}
  containers: [{name: app, image: app, resources: {requests: {memory: 1Gi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: memory-request-container-cpu}
spec:
  resources: {requests: {memory: 5Gi}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: memory-request-no-cpu}
spec:
  resources: {requests: {memory: 1Gi}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-request-three-containers}
spec:
  resources: {requests: {cpu: 100m}}
  containers: [{name: a, image: app}, {name: b, image: app}, {name: c, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: memory-limit-mixed-containers}
spec:
  resources: {limits: {memory: 1Gi}}
  containers:
  - {name: a, image: app, resources: {requests: {cpu: '1'}}}
  - {name: b, image: app}
  - {name: c, image: app}
---
apiVersion: v1
kind: Pod
metadata: {name: zero-request}
spec:
  resources: {requests: {cpu: '0', memory: '0'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty}
spec:
  resources: {}
  containers: [{name: app, image: app}]
