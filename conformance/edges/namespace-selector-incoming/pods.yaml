apiVersion: v1
kind: Pod
metadata: {name: affinity-not-in}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: db}}
        namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [red]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: anti-not-in}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: db}}
        namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [red]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-not-in}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: db}}
          namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [red]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-anti-not-in}
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: db}}
          namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [red]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: first-pod-not-in, namespace: red, labels: {app: web}}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [red]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: affinity-does-not-exist}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: db}}
        namespaceSelector: {matchExpressions: [{key: team, operator: DoesNotExist}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: anti-does-not-exist}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: db}}
        namespaceSelector: {matchExpressions: [{key: team, operator: DoesNotExist}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-does-not-exist}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: db}}
          namespaceSelector: {matchExpressions: [{key: team, operator: DoesNotExist}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-anti-does-not-exist}
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: db}}
          namespaceSelector: {matchExpressions: [{key: team, operator: DoesNotExist}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: first-pod-does-not-exist, namespace: red, labels: {app: web}}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        namespaceSelector: {matchExpressions: [{key: team, operator: DoesNotExist}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: affinity-not-in-and-exists}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: db}}
        namespaceSelector:
          matchExpressions: [{key: team, operator: NotIn, values: [red]}, {key: team, operator: Exists}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: anti-not-in-and-exists}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: db}}
        namespaceSelector:
          matchExpressions: [{key: team, operator: NotIn, values: [red]}, {key: team, operator: Exists}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-not-in-and-exists}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: db}}
          namespaceSelector:
            matchExpressions: [{key: team, operator: NotIn, values: [red]}, {key: team, operator: Exists}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-anti-not-in-and-exists}
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: db}}
          namespaceSelector:
            matchExpressions: [{key: team, operator: NotIn, values: [red]}, {key: team, operator: Exists}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: first-pod-not-in-and-exists, namespace: red, labels: {app: web}}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        namespaceSelector:
          matchExpressions: [{key: team, operator: NotIn, values: [red]}, {key: team, operator: Exists}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: affinity-in}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: db}}
        namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [blue]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: anti-in}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: db}}
        namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [blue]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-in}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: db}}
          namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [blue]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-anti-in}
spec:
  affinity:
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: db}}
          namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [blue]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: first-pod-in, namespace: red, labels: {app: web}}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [blue]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: list-plus-selector}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: db}}
        namespaces: [red]
        namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [blue]}]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: selector-matches-no-namespace, namespace: red}
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: db}}
        namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [green]}]}
  containers: [{name: app, image: app}]
