apiVersion: v1
kind: Pod
metadata: {name: no-class}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: explicit-never}
spec:
  preemptionPolicy: Never
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: explicit-preempt}
spec:
  preemptionPolicy: PreemptLowerPriority
  containers: [{name: app, image: app}]
