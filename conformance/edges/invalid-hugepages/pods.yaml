apiVersion: v1
kind: Pod
metadata: {name: valid-with-memory-limit}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 4Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-with-cpu-request}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}, limits: {hugepages-2Mi: 2Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-with-zero-cpu}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '0'}, limits: {hugepages-2Mi: 2Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-odd-page-size}
spec:
  containers: [{name: app, image: app, resources: {requests: {memory: 1Gi}, limits: {hugepages-3Mi: 6Mi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: alone}
spec: {containers: [{name: app, image: app, resources: {limits: {hugepages-2Mi: 2Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: zero-alone}
spec: {containers: [{name: app, image: app, resources: {limits: {hugepages-2Mi: '0'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: with-disk-only}
spec:
  containers:
  - {name: app, image: app, resources: {requests: {ephemeral-storage: 1Gi}, limits: {hugepages-2Mi: 2Mi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: request-only}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 1Gi, hugepages-2Mi: 2Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: below-limit}
spec:
  containers:
  - name: app
    image: app
    resources: {requests: {memory: 1Gi, hugepages-2Mi: 2Mi}, limits: {hugepages-2Mi: 4Mi}}
---
apiVersion: v1
kind: Pod
metadata: {name: not-a-multiple}
spec:
  containers: [{name: app, image: app, resources: {requests: {memory: 1Gi}, limits: {hugepages-2Mi: 3Mi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: size-not-a-quantity}
spec:
  containers: [{name: app, image: app, resources: {requests: {memory: 1Gi}, limits: {hugepages-large: 2Mi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: size-zero}
spec:
  containers: [{name: app, image: app, resources: {requests: {memory: 1Gi}, limits: {hugepages-0: 2Mi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-size}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 1Gi}, limits: {hugepages: 2Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-in-other-container}
spec:
  containers:
  - {name: a, image: app, resources: {requests: {memory: 1Gi}}}
  - {name: b, image: app, resources: {limits: {hugepages-2Mi: 2Mi}}}
