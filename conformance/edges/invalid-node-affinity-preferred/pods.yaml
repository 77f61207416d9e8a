apiVersion: v1
kind: Pod
metadata: {name: valid-value-syntax}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: In, values: ['a b']}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-gt-negative}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: Gt, values: ['-1']}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: in-no-values}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: In}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: not-in-empty-list}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: NotIn, values: []}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: exists-with-value}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: Exists, values: [v]}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: does-not-exist-with-value}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: DoesNotExist, values: ['']}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unknown-operator}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: Equals, values: [v]}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: lower-case-operator}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: in, values: [v]}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-operator}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, values: [v]}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-key}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{operator: Exists}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: key-syntax}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: 'a b', operator: Exists}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gt-no-value}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: Gt}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: lt-two-values}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: Lt, values: ['1', '2']}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-weight-1}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: k, operator: Exists}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-weight-100}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 100, preference: {matchExpressions: [{key: k, operator: Exists}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: weight-0}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 0, preference: {matchExpressions: [{key: k, operator: Exists}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: weight-101}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 101, preference: {matchExpressions: [{key: k, operator: Exists}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: weight-negative}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: -1, preference: {matchExpressions: [{key: k, operator: Exists}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-weight}
spec:
  affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{preference: {}}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-no-preference}
spec:
  affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}
  containers: [{name: app, image: app}]
