apiVersion: v1
kind: Pod
metadata: {name: named-fits}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: named-full}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: named-too-small}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '5'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: named-tainted}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [tainted]}]}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: missing-node}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [gone]}]}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-missing-nodes}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - {matchFields: [{key: metadata.name, operator: In, values: [gone]}]}
        - {matchFields: [{key: metadata.name, operator: In, values: [lost]}]}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: missing-or-present}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - {matchFields: [{key: metadata.name, operator: In, values: [gone]}]}
        - {matchFields: [{key: metadata.name, operator: In, values: [b]}]}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: missing-or-full}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - {matchFields: [{key: metadata.name, operator: In, values: [gone]}]}
        - {matchFields: [{key: metadata.name, operator: In, values: [a]}]}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: every-node-named}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - {matchFields: [{key: metadata.name, operator: In, values: [a]}]}
        - {matchFields: [{key: metadata.name, operator: In, values: [b]}]}
        - {matchFields: [{key: metadata.name, operator: In, values: [tainted]}]}
  containers: [{name: app, image: app, resources: {requests: {cpu: '5'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: terms-conflict}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchFields:
          - {key: metadata.name, operator: In, values: [a]}
          - {key: metadata.name, operator: In, values: [b]}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: same-name-twice}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchFields:
          - {key: metadata.name, operator: In, values: [a]}
          - {key: metadata.name, operator: In, values: [a]}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: conflict-or-named}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchFields:
          - {key: metadata.name, operator: In, values: [a]}
          - {key: metadata.name, operator: In, values: [b]}
        - {matchFields: [{key: metadata.name, operator: In, values: [a]}]}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: conflict-or-labels}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchFields:
          - {key: metadata.name, operator: In, values: [a]}
          - {key: metadata.name, operator: In, values: [b]}
        - {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: conflict-or-empty}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchFields:
          - {key: metadata.name, operator: In, values: [a]}
          - {key: metadata.name, operator: In, values: [b]}
        - {}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: named-or-labels}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - {matchFields: [{key: metadata.name, operator: In, values: [a]}]}
        - {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: named-and-labels}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchFields: [{key: metadata.name, operator: In, values: [a]}]
          matchExpressions: [{key: disk, operator: In, values: [ssd]}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: not-in-does-not-narrow}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: NotIn, values: [b]}]}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: in-and-not-in}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchFields:
          - {key: metadata.name, operator: In, values: [a]}
          - {key: metadata.name, operator: NotIn, values: [a]}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: conflict-before-missing-claim}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: absent}}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchFields:
          - {key: metadata.name, operator: In, values: [a]}
          - {key: metadata.name, operator: In, values: [b]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: narrowed-with-missing-claim}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: absent}}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-by-name}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 5, preference: {matchFields: [{key: metadata.name, operator: In, values: [a]}]}}
  containers: [{name: app, image: app}]
