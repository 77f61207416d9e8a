apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
value: 10
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: v1
kind: Node
metadata: {name: exhausted, labels: {kubernetes.io/hostname: exhausted}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: older, namespace: exhausted}
spec:
  nodeName: exhausted
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: newer, namespace: exhausted, labels: {app: web}}
spec:
  nodeName: exhausted
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:02:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: exhausted}
spec:
  selector: {matchLabels: {app: web}}
  maxUnavailable: 1
status: {disruptionsAllowed: 0}
---
apiVersion: v1
kind: Node
metadata: {name: allows-one, labels: {kubernetes.io/hostname: allows-one}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: older, namespace: allows-one}
spec:
  nodeName: allows-one
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:03:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: newer, namespace: allows-one, labels: {app: web}}
spec:
  nodeName: allows-one
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:04:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: allows-one}
spec:
  selector: {matchLabels: {app: web}}
  maxUnavailable: 1
status: {disruptionsAllowed: 1}
---
apiVersion: v1
kind: Node
metadata: {name: empty-selector, labels: {kubernetes.io/hostname: empty-selector}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: older, namespace: empty-selector}
spec:
  nodeName: empty-selector
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:05:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: newer, namespace: empty-selector, labels: {app: web}}
spec:
  nodeName: empty-selector
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:06:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: empty-selector}
spec:
  selector: {}
  maxUnavailable: 1
status: {disruptionsAllowed: 0}
---
apiVersion: v1
kind: Node
metadata: {name: null-selector, labels: {kubernetes.io/hostname: null-selector}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: older, namespace: null-selector}
spec:
  nodeName: null-selector
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:07:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: newer, namespace: null-selector, labels: {app: web}}
spec:
  nodeName: null-selector
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:08:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: null-selector}
spec: {maxUnavailable: 1}
status: {disruptionsAllowed: 0}
---
apiVersion: v1
kind: Node
metadata: {name: other-namespace, labels: {kubernetes.io/hostname: other-namespace}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: older, namespace: other-namespace}
spec:
  nodeName: other-namespace
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:09:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: newer, namespace: other-namespace, labels: {app: web}}
spec:
  nodeName: other-namespace
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:10:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  maxUnavailable: 1
status: {disruptionsAllowed: 0}
---
apiVersion: v1
kind: Node
metadata: {name: already-disrupted, labels: {kubernetes.io/hostname: already-disrupted}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: older, namespace: already-disrupted}
spec:
  nodeName: already-disrupted
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:11:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: newer, namespace: already-disrupted, labels: {app: web}}
spec:
  nodeName: already-disrupted
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:12:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: already-disrupted}
spec:
  selector: {matchLabels: {app: web}}
  maxUnavailable: 1
status: {disruptionsAllowed: 0, disruptedPods: {newer: '2025-01-01T01:00:00Z'}}
---
apiVersion: v1
kind: Node
metadata: {name: two-budgets, labels: {kubernetes.io/hostname: two-budgets}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: older, namespace: two-budgets}
spec:
  nodeName: two-budgets
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:13:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: newer, namespace: two-budgets, labels: {app: web}}
spec:
  nodeName: two-budgets
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:14:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: loose, namespace: two-budgets}
spec:
  selector: {matchLabels: {app: web}}
  maxUnavailable: 1
status: {disruptionsAllowed: 5}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: tight, namespace: two-budgets}
spec:
  selector: {matchLabels: {app: web}}
  maxUnavailable: 1
status: {disruptionsAllowed: 0}
---
apiVersion: v1
kind: Node
metadata: {name: unlabelled, labels: {kubernetes.io/hostname: unlabelled}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: older, namespace: unlabelled}
spec:
  nodeName: unlabelled
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:15:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: newer, namespace: unlabelled}
spec:
  nodeName: unlabelled
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:16:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: unlabelled}
spec:
  selector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}
  maxUnavailable: 1
status: {disruptionsAllowed: 0}
---
apiVersion: v1
kind: Node
metadata: {name: negative-selector, labels: {kubernetes.io/hostname: negative-selector}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Pod
metadata: {name: older, namespace: negative-selector}
spec:
  nodeName: negative-selector
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:17:00Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: newer, namespace: negative-selector, labels: {app: web}}
spec:
  nodeName: negative-selector
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
status: {phase: Running, startTime: '2025-01-01T00:18:00Z'}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: negative-selector}
spec:
  selector: {matchExpressions: [{key: tier, operator: DoesNotExist}]}
  maxUnavailable: 1
status: {disruptionsAllowed: 0}
