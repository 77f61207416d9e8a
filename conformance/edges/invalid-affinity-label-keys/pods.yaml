apiVersion: v1
kind: Pod
metadata: {name: valid-match, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [rev]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-mismatch, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        mismatchLabelKeys: [rev]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-key-pod-lacks, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        matchLabelKeys: [tier]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-empty-list-no-selector, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, matchLabelKeys: []}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-lacked-key-in-match-labels, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {tier: x}}, matchLabelKeys: [tier]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-lacked-key-in-one-expression, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: tier, operator: Exists}]}
        matchLabelKeys: [tier]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-lacked-key-repeated, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        matchLabelKeys: [tier, tier]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-mismatch-key-in-selector, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        mismatchLabelKeys: [app]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-mismatch-key-repeated, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        mismatchLabelKeys: [rev, rev]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: match-no-selector, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, matchLabelKeys: [rev]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: mismatch-no-selector, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, mismatchLabelKeys: [rev]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: key-in-both, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        matchLabelKeys: [rev]
        mismatchLabelKeys: [rev]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: lacked-key-in-both, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        matchLabelKeys: [tier]
        mismatchLabelKeys: [tier]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: key-in-match-labels, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: key-in-expression, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: rev, operator: Exists}]}
        matchLabelKeys: [rev]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: key-already-merged, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchExpressions: [{key: rev, operator: In, values: ['1']}]}
        matchLabelKeys: [rev]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: lacked-key-in-two-expressions, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector:
          matchExpressions: [{key: tier, operator: Exists}, {key: tier, operator: NotIn, values: [x]}]
        matchLabelKeys: [tier]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: key-repeated, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        matchLabelKeys: [rev, rev]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: match-key-syntax, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        matchLabelKeys: ['a b']
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: mismatch-key-syntax, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app: web}}
        mismatchLabelKeys: ['a b']
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: preferred-key-in-match-labels, labels: {app: web, rev: '1'}}
spec:
  affinity:
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        podAffinityTerm:
          topologyKey: kubernetes.io/hostname
          labelSelector: {matchLabels: {app: web}}
          matchLabelKeys: [app]
  containers: [{name: app, image: app}]
