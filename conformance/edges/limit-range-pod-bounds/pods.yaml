apiVersion: v1
kind: Pod
metadata: {name: sum-at-max, namespace: max}
spec:
  containers:
  - {name: a, image: app, resources: {limits: {cpu: '1'}}}
  - {name: b, image: app, resources: {limits: {cpu: '1'}}}
---
apiVersion: v1
kind: Pod
metadata: {name: sum-above-max, namespace: max}
spec:
  containers:
  - {name: a, image: app, resources: {limits: {cpu: '1'}}}
  - {name: b, image: app, resources: {limits: {cpu: 1001m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: no-limit, namespace: max}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: one-of-two-limited, namespace: max}
spec: {containers: [{name: a, image: app, resources: {limits: {cpu: '1'}}}, {name: b, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: request-sum-above-max, namespace: max}
spec:
  containers:
  - {name: a, image: app, resources: {limits: {cpu: '1'}}}
  - {name: b, image: app, resources: {requests: {cpu: '2'}}}
---
apiVersion: v1
kind: Pod
metadata: {name: init-at-max, namespace: max}
spec:
  initContainers: [{name: init, image: app, resources: {limits: {cpu: '2'}}}]
  containers: [{name: app, image: app, resources: {limits: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: init-above-max, namespace: max}
spec:
  initContainers: [{name: init, image: app, resources: {limits: {cpu: '3'}}}]
  containers: [{name: app, image: app, resources: {limits: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: sidecar-above-max, namespace: max}
spec:
  initContainers: [{name: side, image: app, resources: {limits: {cpu: '1'}}, restartPolicy: Always}]
  containers: [{name: app, image: app, resources: {limits: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: overhead-not-counted, namespace: max}
spec:
  runtimeClassName: vm
  containers: [{name: app, image: app, resources: {limits: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-at-max, namespace: max}
spec:
  resources: {limits: {cpu: '2'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-above-max, namespace: max}
spec:
  resources: {limits: {cpu: '3'}}
  containers: [{name: app, image: app, resources: {limits: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: sum-at-min, namespace: min}
spec:
  containers:
  - {name: a, image: app, resources: {requests: {cpu: 500m}}}
  - {name: b, image: app, resources: {requests: {cpu: 500m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: below-min, namespace: min}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 999m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: no-request, namespace: min}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: limit-sum-below-min, namespace: min}
spec:
  containers:
  - {name: a, image: app, resources: {limits: {cpu: 500m}}}
  - {name: b, image: app, resources: {requests: {cpu: 500m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-at-min, namespace: min}
spec:
  resources: {requests: {cpu: '1'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: total-at-ratio, namespace: ratio}
spec:
  containers:
  - {name: a, image: app, resources: {requests: {cpu: 500m}, limits: {cpu: '3'}}}
  - {name: b, image: app, resources: {limits: {cpu: '2'}}}
---
apiVersion: v1
kind: Pod
metadata: {name: total-above-ratio, namespace: ratio}
spec:
  containers:
  - {name: a, image: app, resources: {requests: {cpu: 500m}, limits: {cpu: 3001m}}}
  - {name: b, image: app, resources: {limits: {cpu: '2'}}}
