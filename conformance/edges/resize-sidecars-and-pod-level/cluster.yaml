apiVersion: v1
kind: Node
metadata: {name: sidecar-shrinking, labels: {kubernetes.io/hostname: sidecar-shrinking}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-sidecar-shrinking}
spec:
  nodeName: sidecar-shrinking
  initContainers: [{name: side, image: app, resources: {requests: {cpu: '1'}}, restartPolicy: Always}]
  containers: [{name: app, image: app}]
status: {phase: Running, initContainerStatuses: [{name: side, resources: {requests: {cpu: '3'}}}]}
---
apiVersion: v1
kind: Node
metadata: {name: sidecar-infeasible, labels: {kubernetes.io/hostname: sidecar-infeasible}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-sidecar-infeasible}
spec:
  nodeName: sidecar-infeasible
  initContainers: [{name: side, image: app, resources: {requests: {cpu: '3'}}, restartPolicy: Always}]
  containers: [{name: app, image: app}]
status:
  phase: Running
  initContainerStatuses: [{name: side, resources: {requests: {cpu: '1'}}}]
  conditions: [{type: PodResizePending, status: 'True', reason: Infeasible}]
---
apiVersion: v1
kind: Node
metadata: {name: init-status-larger, labels: {kubernetes.io/hostname: init-status-larger}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-init-status-larger}
spec:
  nodeName: init-status-larger
  initContainers: [{name: init, image: app, resources: {requests: {cpu: '1'}}}]
  containers: [{name: app, image: app}]
status: {phase: Running, initContainerStatuses: [{name: init, resources: {requests: {cpu: '3'}}}]}
---
apiVersion: v1
kind: Node
metadata: {name: init-infeasible, labels: {kubernetes.io/hostname: init-infeasible}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-init-infeasible}
spec:
  nodeName: init-infeasible
  initContainers: [{name: init, image: app, resources: {requests: {cpu: '3'}}}]
  containers: [{name: app, image: app}]
status:
  phase: Running
  initContainerStatuses: [{name: init, resources: {requests: {cpu: '1'}}}]
  conditions: [{type: PodResizePending, status: 'True', reason: Infeasible}]
---
apiVersion: v1
kind: Node
metadata: {name: pod-level, labels: {kubernetes.io/hostname: pod-level}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-pod-level}
spec:
  nodeName: pod-level
  resources: {requests: {cpu: '1'}}
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, containerStatuses: [{name: app, resources: {requests: {cpu: '3'}}}]}
