apiVersion: v1
kind: Pod
metadata: {name: no-class}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: class}
spec:
  runtimeClassName: vm
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: bare-class}
spec:
  runtimeClassName: bare
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unknown-class}
spec:
  runtimeClassName: absent
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: same-selector}
spec:
  runtimeClassName: vm
  nodeSelector: {runtime: vm}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: conflicting-selector}
spec:
  runtimeClassName: vm
  nodeSelector: {runtime: runc}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: merged-selector-and-tolerations}
spec:
  runtimeClassName: vm
  nodeSelector: {disk: ssd}
  tolerations: [{key: spot, operator: Exists}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: same-overhead}
spec:
  runtimeClassName: vm
  overhead: {cpu: '0.5', memory: 1024Mi}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: different-overhead}
spec:
  runtimeClassName: vm
  overhead: {cpu: '1', memory: 1Gi}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: partial-overhead}
spec:
  runtimeClassName: vm
  overhead: {cpu: 500m}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-overhead}
spec:
  runtimeClassName: vm
  overhead: {}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: overhead-not-in-class}
spec:
  runtimeClassName: bare
  overhead: {cpu: 500m, memory: 1Gi}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: overhead-without-class}
spec:
  overhead: {cpu: 500m, memory: 1Gi}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-overhead-without-class}
spec:
  overhead: {}
  containers: [{name: app, image: app}]
