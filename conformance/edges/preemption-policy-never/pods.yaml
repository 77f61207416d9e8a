apiVersion: v1
kind: Pod
metadata: {name: never-fits}
spec:
  priorityClassName: polite
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: never-blocked}
spec:
  priorityClassName: polite
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: never-unresolvable}
spec:
  priorityClassName: polite
  nodeSelector: {kubernetes.io/hostname: gone}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: never-missing-claim}
spec:
  priorityClassName: polite
  volumes: [{name: v0, persistentVolumeClaim: {claimName: absent}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: never-terms-conflict}
spec:
  priorityClassName: polite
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
metadata: {name: evicts-polite-pod}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]
