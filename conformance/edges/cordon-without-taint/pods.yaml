apiVersion: v1
kind: Pod
metadata: {name: no-toleration}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: exists}
spec:
  tolerations: [{key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: equal-empty}
spec:
  tolerations: [{key: node.kubernetes.io/unschedulable}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: equal-true}
spec:
  tolerations: [{key: node.kubernetes.io/unschedulable, value: 'true'}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: wrong-effect}
spec:
  tolerations: [{key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoExecute}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: any-key-no-schedule}
spec:
  tolerations: [{operator: Exists, effect: NoSchedule}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: any-key-no-execute}
spec:
  tolerations: [{operator: Exists, effect: NoExecute}]
  containers: [{name: app, image: app}]
