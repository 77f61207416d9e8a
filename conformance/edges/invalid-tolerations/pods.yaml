apiVersion: v1
kind: Pod
metadata: {name: valid-exists-everything}
spec:
  tolerations: [{operator: Exists}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-key-only}
spec:
  tolerations: [{key: k}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-empty-operator}
spec:
  tolerations: [{key: k, operator: '', value: v, effect: ''}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-exists-empty-value}
spec:
  tolerations: [{key: k, operator: Exists, value: ''}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-seconds}
spec:
  tolerations: [{key: k, effect: NoExecute, tolerationSeconds: 5}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-negative-seconds}
spec:
  tolerations: [{key: k, effect: NoExecute, tolerationSeconds: -1}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-duplicates}
spec:
  tolerations: [{key: k}, {key: k}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-null-value}
spec:
  tolerations: [{key: k, value: null}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty}
spec:
  tolerations: [{}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-key-equal}
spec:
  tolerations: [{operator: Equal, value: v}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: effect-only}
spec:
  tolerations: [{effect: NoSchedule}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: exists-with-value}
spec:
  tolerations: [{key: k, operator: Exists, value: v}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: lower-case-operator}
spec:
  tolerations: [{key: k, operator: exists}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: operator-in}
spec:
  tolerations: [{key: k, operator: In, value: v}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: operator-gt}
spec:
  tolerations: [{key: k, operator: Gt, value: '1'}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unknown-effect}
spec:
  tolerations: [{key: k, effect: NoScheduled}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: seconds-no-schedule}
spec:
  tolerations: [{key: k, effect: NoSchedule, tolerationSeconds: 5}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: zero-seconds-no-effect}
spec:
  tolerations: [{key: k, tolerationSeconds: 0}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: key-syntax}
spec:
  tolerations: [{key: 'k=v', operator: Exists}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: key-star}
spec:
  tolerations: [{key: '*', operator: Exists}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: value-syntax}
spec:
  tolerations: [{key: k, value: 'v:NoSchedule'}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: value-too-long}
spec:
  tolerations: [{key: k, value: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: second-toleration}
spec:
  tolerations: [{operator: Exists}, {value: v}]
  containers: [{name: app, image: app}]
