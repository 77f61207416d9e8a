apiVersion: v1
kind: Node
metadata: {name: small-pages, labels: {kubernetes.io/hostname: small-pages}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110', hugepages-2Mi: 1Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: large-pages, labels: {kubernetes.io/hostname: large-pages}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110', hugepages-2Mi: '0', hugepages-1Gi: 2Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: no-pages, labels: {kubernetes.io/hostname: no-pages}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: holder}
spec:
  nodeName: small-pages
  containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 512Mi}}}]
status: {phase: Running}
