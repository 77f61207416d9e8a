apiVersion: v1
kind: Pod
metadata: {name: default-request, namespace: both}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: default-limit, namespace: limit}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: max, namespace: max}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: min, namespace: min}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: max-before-min, namespace: min-max}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: other-namespace}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: own-limit-wins, namespace: both}
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: explicit-zero-stays, namespace: both}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '0'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: request-at-default-limit, namespace: both}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: request-above-default-limit, namespace: both}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 3001m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: init-container, namespace: both}
spec:
  initContainers: [{name: init, image: app}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: sidecar, namespace: both}
spec:
  initContainers: [{name: side, image: app, restartPolicy: Always}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-containers, namespace: both}
spec: {containers: [{name: a, image: app}, {name: b, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: extended-resource, namespace: gpu}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: two-ranges, namespace: two}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-covers-default, namespace: both}
spec:
  resources: {requests: {cpu: '3'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-below-default, namespace: both}
spec:
  resources: {requests: {cpu: '1'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-limit-before-default, namespace: both}
spec:
  resources: {limits: {cpu: '4'}}
  containers: [{name: app, image: app}]
