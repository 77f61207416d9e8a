apiVersion: v1
kind: Node
metadata: {name: growing, labels: {kubernetes.io/hostname: growing}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-growing}
spec:
  nodeName: growing
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
status:
  phase: Running
  containerStatuses: [{name: app, resources: {requests: {cpu: '1'}}, allocatedResources: {cpu: '1'}}]
  conditions: [{type: PodResizePending, status: 'True', reason: Deferred}]
---
apiVersion: v1
kind: Node
metadata: {name: shrinking, labels: {kubernetes.io/hostname: shrinking}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-shrinking}
spec:
  nodeName: shrinking
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status:
  phase: Running
  containerStatuses: [{name: app, resources: {requests: {cpu: '3'}}, allocatedResources: {cpu: '1'}}]
---
apiVersion: v1
kind: Node
metadata: {name: allocated-largest, labels: {kubernetes.io/hostname: allocated-largest}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-allocated-largest}
spec:
  nodeName: allocated-largest
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status:
  phase: Running
  containerStatuses: [{name: app, resources: {requests: {cpu: '1'}}, allocatedResources: {cpu: '3'}}]
---
apiVersion: v1
kind: Node
metadata: {name: allocated-alone, labels: {kubernetes.io/hostname: allocated-alone}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-allocated-alone}
spec:
  nodeName: allocated-alone
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
status: {phase: Running, containerStatuses: [{name: app, allocatedResources: {cpu: '3'}}]}
---
apiVersion: v1
kind: Node
metadata: {name: infeasible, labels: {kubernetes.io/hostname: infeasible}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-infeasible}
spec:
  nodeName: infeasible
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
status:
  phase: Running
  containerStatuses: [{name: app, resources: {requests: {cpu: '1'}}, allocatedResources: {cpu: '1'}}]
  conditions: [{type: PodResizePending, status: 'True', reason: Infeasible}]
---
apiVersion: v1
kind: Node
metadata: {name: infeasible-false, labels: {kubernetes.io/hostname: infeasible-false}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-infeasible-false}
spec:
  nodeName: infeasible-false
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
status:
  phase: Running
  containerStatuses: [{name: app, resources: {requests: {cpu: '1'}}}]
  conditions: [{type: PodResizePending, status: 'False', reason: Infeasible}]
---
apiVersion: v1
kind: Node
metadata: {name: infeasible-allocated, labels: {kubernetes.io/hostname: infeasible-allocated}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-infeasible-allocated}
spec:
  nodeName: infeasible-allocated
  containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]
status:
  phase: Running
  containerStatuses: [{name: app, resources: {requests: {cpu: '1'}}, allocatedResources: {cpu: '3'}}]
  conditions: [{type: PodResizePending, status: 'True', reason: Infeasible}]
---
apiVersion: v1
kind: Node
metadata: {name: infeasible-no-status, labels: {kubernetes.io/hostname: infeasible-no-status}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-infeasible-no-status}
spec:
  nodeName: infeasible-no-status
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
status:
  phase: Running
  containerStatuses: [{name: app}]
  conditions: [{type: PodResizePending, status: 'True', reason: Infeasible}]
---
apiVersion: v1
kind: Node
metadata: {name: infeasible-empty-status, labels: {kubernetes.io/hostname: infeasible-empty-status}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-infeasible-empty-status}
spec:
  nodeName: infeasible-empty-status
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
status:
  phase: Running
  containerStatuses: [{name: app, resources: {}}]
  conditions: [{type: PodResizePending, status: 'True', reason: Infeasible}]
---
apiVersion: v1
kind: Node
metadata: {name: old-resize-field, labels: {kubernetes.io/hostname: old-resize-field}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-old-resize-field}
spec:
  nodeName: old-resize-field
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
status:
  phase: Running
  containerStatuses: [{name: app, resources: {requests: {cpu: '1'}}}]
  resize: Infeasible
---
apiVersion: v1
kind: Node
metadata: {name: status-only, labels: {kubernetes.io/hostname: status-only}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-status-only}
spec:
  nodeName: status-only
  containers: [{name: app, image: app}]
status: {phase: Running, containerStatuses: [{name: app, resources: {requests: {cpu: '3'}}}]}
