apiVersion: v1
kind: Pod
metadata: {name: valid-quoted-boolean}
spec:
  nodeSelector: {spot: 'true'}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-nulls}
spec:
  nodeSelector: null
  tolerations: null
  affinity: null
  topologySpreadConstraints: null
  priorityClassName: null
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-unknown-field}
spec:
  nodeSelectors: {disk: ssd}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-wrong-case-field}
spec:
  NodeSelector: {disk: ssd}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-misplaced-node-affinity}
spec:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{matchExpressions: [{key: k, operator: Exists}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-null-in-values}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: k, operator: NotIn, values: [null]}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-boolean}
spec:
  nodeSelector: {spot: true}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-number}
spec:
  nodeSelector: {cores: 4}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-list}
spec:
  nodeSelector: [{disk: ssd}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-string}
spec:
  nodeSelector: 'disk=ssd'
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: label-number, labels: {rev: 1}}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: label-float, labels: {version: 1.5}}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: toleration-boolean}
spec:
  tolerations: [{key: spot, value: true}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: tolerations-mapping}
spec:
  tolerations: {operator: Exists}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: toleration-string}
spec:
  tolerations: [spot]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: toleration-null}
spec:
  tolerations: [null]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: seconds-string}
spec:
  tolerations: [{key: k, effect: NoExecute, tolerationSeconds: '5'}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: values-number}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: cores, operator: Gt, values: [4]}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: values-string}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: k, operator: In, values: v}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: required-node-list}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{matchExpressions: [{key: k, operator: Exists}]}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: required-pod-mapping}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: weight-string}
spec:
  affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: '1', preference: {}}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: weight-fraction}
spec:
  affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1.5, preference: {}}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: weight-boolean}
spec:
  affinity:
    nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: true, preference: {}}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: match-labels-boolean}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {primary: true}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: skew-string}
spec:
  topologySpreadConstraints:
  - maxSkew: '1'
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: skew-beyond-int32}
spec:
  topologySpreadConstraints:
  - maxSkew: 2147483648
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: host-port-string}
spec: {containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: '80'}]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: host-network-string}
spec:
  hostNetwork: 'true'
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: priority-class-number}
spec:
  priorityClassName: 100
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: priority-string}
spec:
  priority: '0'
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gate-string}
spec:
  schedulingGates: [wait]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: claim-name-number}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: 1}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: requests-list}
spec: {containers: [{name: app, image: app, resources: {requests: [{cpu: '1'}]}}]}
