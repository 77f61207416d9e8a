apiVersion: v1
kind: Pod
metadata: {name: valid-zone-key}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-no-selector}
spec:
  affinity:
    podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-empty-selectors}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {}, namespaceSelector: {}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-unknown-namespace}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, namespaces: [absent]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-exists-empty-list}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: k, operator: Exists, values: []}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-topology-key}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: web}}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-topology-key}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: '', labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: topology-key-syntax}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: 'a b', labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: in-no-values}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchExpressions: [{key: k, operator: In}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: not-in-empty-list}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: k, operator: NotIn, values: []}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: exists-with-value}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: k, operator: Exists, values: [v]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: does-not-exist-with-value}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: k, operator: DoesNotExist, values: ['']}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unknown-operator}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: k, operator: Equals, values: [v]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: lower-case-operator}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: k, operator: in, values: [v]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-operator}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchExpressions: [{key: k, values: [v]}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-key}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchExpressions: [{operator: Exists}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: key-syntax}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: 'a b', operator: Exists}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gt}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: k, operator: Gt, values: ['1']}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: value-syntax}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: k, operator: In, values: ['a b']}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: match-labels-value}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: 'a b'}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: match-labels-key}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {'a b': v}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: namespace-upper-case}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, namespaces: [Shop]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: namespace-with-dot}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, namespaces: [a.b]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: namespace-star}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, namespaces: ['*']}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: namespace-empty}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, namespaces: ['']}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: namespace-selector-no-values}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        namespaceSelector: {matchExpressions: [{key: k, operator: In}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: namespace-selector-value}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        namespaceSelector: {matchLabels: {app: 'a b'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: affinity-no-topology-key}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: web}}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-empty-topology-key}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 10, podAffinityTerm: {topologyKey: '', labelSelector: {matchLabels: {app: web}}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-value-syntax}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: 'a b'}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-no-term}
spec:
  affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-no-terms}
spec:
  affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: []}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-weight-1}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 1
        podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-anti-weight-100}
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 100
        podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: weight-0}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 0
        podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: weight-101}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 101
        podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: anti-weight-negative}
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: -1
        podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: app, image: app}]
