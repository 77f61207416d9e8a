apiVersion: v1
kind: Pod
metadata: {name: all-that-is-free}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 512Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: one-page-more}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 514Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: more-than-allocatable}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 1026Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: large-pages}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-1Gi: 2Gi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: both-sizes}
spec:
  containers:
  - {name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 2Mi, hugepages-1Gi: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: zero-pages}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: '0'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: size-spelled-differently}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2048Ki: 2Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-fits}
spec:
  resources: {limits: {memory: 1Gi, hugepages-2Mi: 512Mi}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-one-page-more}
spec:
  resources: {limits: {memory: 1Gi, hugepages-2Mi: 514Mi}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-limit-above-container}
spec:
  resources: {limits: {memory: 1Gi, hugepages-2Mi: 514Mi}}
  containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 2Mi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-without-pages}
spec:
  resources: {limits: {memory: 1Gi}}
  containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 514Mi}}}]
