apiVersion: v1
kind: Pod
metadata: {name: valid-min-domains-1, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    minDomains: 1
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-same-key-hard-and-soft, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  - maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-no-selector, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - {maxSkew: 1, whenUnsatisfiable: DoNotSchedule, topologyKey: topology.kubernetes.io/zone}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-topology-key-syntax, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: 'a b'
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-policies, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    nodeAffinityPolicy: Ignore
    nodeTaintsPolicy: Honor
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-label-key, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    matchLabelKeys: [rev]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-lacked-key-in-match-labels, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {tier: x}}
    matchLabelKeys: [tier]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-lacked-key-in-one-expression, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchExpressions: [{key: tier, operator: Exists}]}
    matchLabelKeys: [tier]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: skew-0, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 0
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: skew-negative, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: -1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-skew, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-topology-key, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - {maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-action, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unknown-action, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: NoSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: duplicate, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
  - maxSkew: 2
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: db}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: min-domains-0, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    minDomains: 0
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: min-domains-soft, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    minDomains: 1
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unknown-affinity-policy, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    nodeAffinityPolicy: Honour
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-taints-policy, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    nodeTaintsPolicy: ''
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-no-values, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchExpressions: [{key: k, operator: In}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-gt, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchExpressions: [{key: k, operator: Gt, values: ['1']}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-value-syntax, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchExpressions: [{key: k, operator: In, values: ['a b']}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: match-labels-value, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: 'a b'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: label-key-no-selector, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    matchLabelKeys: [rev]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: label-key-in-match-labels, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    matchLabelKeys: [app]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: label-key-already-merged, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchExpressions: [{key: rev, operator: In, values: ['1']}]}
    matchLabelKeys: [rev]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: label-key-repeated, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    matchLabelKeys: [rev, rev]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: label-key-syntax, labels: {app: web, rev: '1'}}
spec:
  topologySpreadConstraints:
  - maxSkew: 1
    whenUnsatisfiable: DoNotSchedule
    topologyKey: topology.kubernetes.io/zone
    labelSelector: {matchLabels: {app: web}}
    matchLabelKeys: ['a b']
  containers: [{name: app, image: app}]
