apiVersion: v1
kind: Pod
metadata: {name: pinned-elsewhere, namespace: default, uid: pinned-elsewhere}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchFields:
          - key: metadata.name
            operator: In
            values: [b]
  containers:
  - name: app
    image: example/app:1
    resources:
      requests: {cpu: '1'}
status: {phase: Pending, nominatedNodeName: a}
