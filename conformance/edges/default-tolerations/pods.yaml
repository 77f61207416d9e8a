apiVersion: v1
kind: Pod
metadata: {name: plain}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: wrong-value-suppresses}
spec:
  tolerations: [{key: node.kubernetes.io/not-ready, value: x, effect: NoExecute}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: wrong-value-any-effect}
spec:
  tolerations: [{key: node.kubernetes.io/unreachable, value: x}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: wrong-value-other-effect}
spec:
  tolerations: [{key: node.kubernetes.io/not-ready, value: x, effect: NoSchedule}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: zero-seconds}
spec:
  tolerations:
  - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 0}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-schedule-tolerated}
spec:
  tolerations: [{operator: Exists, effect: NoSchedule}]
  containers: [{name: app, image: app}]
