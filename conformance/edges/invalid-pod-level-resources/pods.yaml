apiVersion: v1
kind: Pod
metadata: {name: valid-equals-containers}
spec:
  resources: {requests: {cpu: '2'}}
  containers:
  - {name: a, image: app, resources: {requests: {cpu: '1'}}}
  - {name: b, image: app, resources: {requests: {cpu: '1'}}}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-limits-sum-above-pod-limit}
spec:
  resources: {limits: {cpu: '2'}}
  containers:
  - {name: a, image: app, resources: {requests: {cpu: '1'}, limits: {cpu: '2'}}}
  - {name: b, image: app, resources: {requests: {cpu: '1'}, limits: {cpu: '2'}}}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-init-not-summed}
spec:
  resources: {requests: {cpu: '1'}}
  initContainers: [{name: init, image: app, resources: {requests: {cpu: '1'}}}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-init-limit-above-pod-limit}
spec:
  resources: {limits: {cpu: '2'}}
  initContainers: [{name: init, image: app, resources: {requests: {cpu: '1'}, limits: {cpu: '3'}}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-hugepages}
spec:
  resources: {limits: {memory: 1Gi, hugepages-2Mi: 2Mi}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-container-gpu}
spec:
  resources: {requests: {cpu: '1'}}
  containers: [{name: app, image: app, resources: {limits: {example.com/gpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-hugepages-with-container-memory}
spec:
  resources: {limits: {hugepages-2Mi: 2Mi}}
  containers: [{name: app, image: app, resources: {requests: {memory: 1Gi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: request-above-limit}
spec:
  resources: {requests: {cpu: '2'}, limits: {cpu: '1'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: negative}
spec:
  resources: {requests: {cpu: '-1'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: below-containers}
spec:
  resources: {requests: {cpu: 1999m}}
  containers:
  - {name: a, image: app, resources: {requests: {cpu: '1'}}}
  - {name: b, image: app, resources: {requests: {cpu: '1'}}}
---
apiVersion: v1
kind: Pod
metadata: {name: below-container-limit-default}
spec:
  resources: {requests: {cpu: '1'}}
  containers: [{name: app, image: app, resources: {limits: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: below-init}
spec:
  resources: {requests: {cpu: '1'}}
  initContainers: [{name: init, image: app, resources: {requests: {cpu: '2'}}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: below-sidecar-sum}
spec:
  resources: {requests: {cpu: '1'}}
  initContainers: [{name: side, image: app, resources: {requests: {cpu: '1'}}, restartPolicy: Always}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: limit-below-container-limit}
spec:
  resources: {limits: {cpu: '2'}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}, limits: {cpu: '3'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: limit-below-container-requests}
spec:
  resources: {limits: {cpu: '1'}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: ephemeral-storage}
spec:
  resources: {requests: {ephemeral-storage: 1Gi}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: extended}
spec:
  resources: {requests: {example.com/gpu: '1'}, limits: {example.com/gpu: '1'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: claims}
spec:
  resources: {claims: [{name: gpu}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: hugepages-alone}
spec:
  resources: {limits: {hugepages-2Mi: 2Mi}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: hugepages-request-only}
spec:
  resources: {requests: {memory: 1Gi, hugepages-2Mi: 2Mi}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: hugepages-below-containers}
spec:
  resources: {limits: {memory: 1Gi, hugepages-2Mi: 2Mi}}
  containers: [{name: app, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 4Mi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  resources: {requests: {cpu: '1'}}
  os: {name: windows}
  containers: [{name: app, image: app}]
