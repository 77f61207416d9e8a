apiVersion: v1
kind: Pod
metadata: {name: valid-prefixed-key}
spec:
  nodeSelector: {example.com/My_Key.1: v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-empty-value}
spec:
  nodeSelector: {k: ''}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-longest-name}
spec:
  nodeSelector: {kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-longest-value}
spec:
  nodeSelector: {k: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-longest-prefix}
spec:
  nodeSelector:
    ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.com/k: v
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-long-prefix-part}
spec:
  nodeSelector: {dddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd.com/k: v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-null-value}
spec:
  nodeSelector: {k: null}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-key}
spec:
  nodeSelector: {'': v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: name-too-long}
spec:
  nodeSelector: {kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: prefix-too-long}
spec:
  nodeSelector:
    dddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.com/k: v
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: upper-case-prefix}
spec:
  nodeSelector: {Example.com/k: v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: underscore-in-prefix}
spec:
  nodeSelector: {my_team/k: v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-prefix}
spec:
  nodeSelector: {/k: v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-name}
spec:
  nodeSelector: {example.com/: v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-slashes}
spec:
  nodeSelector: {a/b/c: v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: key-ends-in-dash}
spec:
  nodeSelector: {k-: v}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: value-too-long}
spec:
  nodeSelector: {k: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: value-with-space}
spec:
  nodeSelector: {k: 'a b'}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: value-with-slash}
spec:
  nodeSelector: {k: a/b}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: value-with-comma}
spec:
  nodeSelector: {k: 'a,b'}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: value-starts-with-dash}
spec:
  nodeSelector: {k: '-1'}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: value-ends-in-dot}
spec:
  nodeSelector: {k: v.}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: value-not-ascii}
spec:
  nodeSelector: {k: 'café'}
  containers: [{name: app, image: app}]
