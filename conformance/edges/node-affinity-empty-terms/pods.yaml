apiVersion: v1
kind: Pod
metadata: {name: empty-term}
spec:
  affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-lists}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [], matchFields: []}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-or-ssd}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{}, {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unparsable}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: size, operator: Gt, values: [many]}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unparsable-and-ssd}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - {key: size, operator: Gt, values: [many]}
          - {key: disk, operator: In, values: [ssd]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unparsable-or-ssd}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - {matchExpressions: [{key: size, operator: Gt, values: [many]}]}
        - {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unparsable-with-name}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: size, operator: Gt, values: [many]}]
          matchFields: [{key: metadata.name, operator: In, values: [ssd]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-node-affinity}
spec:
  affinity: {nodeAffinity: {}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-preference}
spec:
  affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 50, preference: {}}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: not-in-matches-absent}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: NotIn, values: [ssd]}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: in-blank}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In, values: ['']}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-selector}
spec:
  nodeSelector: {}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-blank}
spec:
  nodeSelector: {disk: ''}
  containers: [{name: app, image: app}]
