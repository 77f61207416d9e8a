apiVersion: v1
kind: Node
metadata: {name: cpu-over, labels: {kubernetes.io/hostname: cpu-over}}
status: {allocatable: {cpu: '1', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-hog}
spec:
  nodeName: cpu-over
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: memory-over, labels: {kubernetes.io/hostname: memory-over}}
status: {allocatable: {cpu: '4', memory: 1Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-hog}
spec:
  nodeName: memory-over
  containers: [{name: app, image: app, resources: {requests: {memory: 2Gi}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-gone, labels: {kubernetes.io/hostname: gpu-gone}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110', example.com/gpu: '0'}}
---
apiVersion: v1
kind: Pod
metadata: {name: gpu-hog}
spec:
  nodeName: gpu-gone
  containers: [{name: app, image: app, resources: {limits: {example.com/gpu: '1'}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: disk-over, labels: {kubernetes.io/hostname: disk-over}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110', ephemeral-storage: 1Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: disk-hog}
spec:
  nodeName: disk-over
  containers: [{name: app, image: app, resources: {requests: {ephemeral-storage: 2Gi}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: pods-full, labels: {kubernetes.io/hostname: pods-full}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '1'}}
---
apiVersion: v1
kind: Pod
metadata: {name: only}
spec:
  nodeName: pods-full
  containers: [{name: app, image: app}]
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata: {name: pods-finished, labels: {kubernetes.io/hostname: pods-finished}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '1'}}
---
apiVersion: v1
kind: Pod
metadata: {name: done}
spec:
  nodeName: pods-finished
  containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]
status: {phase: Succeeded}
---
apiVersion: v1
kind: Node
metadata: {name: pods-terminating, labels: {kubernetes.io/hostname: pods-terminating}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '1'}}
---
apiVersion: v1
kind: Pod
metadata: {name: leaving, deletionTimestamp: '2030-01-01T00:00:00Z'}
spec:
  nodeName: pods-terminating
  containers: [{name: app, image: app}]
status: {phase: Running}
