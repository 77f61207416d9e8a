apiVersion: v1
kind: Pod
metadata: {name: valid-request-equals-limit}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}, limits: {cpu: 1000m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-equal-after-rounding}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 0.9m}, limits: {cpu: 0.1m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-fractional-bytes}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 100m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-extended-limit-only}
spec: {containers: [{name: app, image: app, resources: {limits: {example.com/gpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-extended-equal}
spec:
  containers:
  - {name: app, image: app, resources: {requests: {example.com/gpu: '1'}, limits: {example.com/gpu: 1000m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-extended-rounds-to-whole}
spec: {containers: [{name: app, image: app, resources: {limits: {example.com/gpu: '0.9999'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-native-prefix-request-only}
spec: {containers: [{name: app, image: app, resources: {requests: {kubernetes.io/thing: 500m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-native-subdomain-below-limit}
spec:
  containers:
  - name: app
    image: app
    resources: {requests: {x.kubernetes.io/thing: '1'}, limits: {x.kubernetes.io/thing: '2'}}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-disk-below-limit}
spec:
  containers:
  - {name: app, image: app, resources: {requests: {ephemeral-storage: 1Gi}, limits: {ephemeral-storage: 2Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-above-limit}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1001m}, limits: {cpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-above-limit}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 1Gi}, limits: {memory: 1G}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: request-above-zero-limit}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1m}, limits: {cpu: '0'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: disk-above-limit}
spec:
  containers:
  - {name: app, image: app, resources: {requests: {ephemeral-storage: 2Gi}, limits: {ephemeral-storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: negative-request}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '-1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: tiny-negative-request}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '-0.1m'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: negative-limit}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: '-1Gi'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: unprefixed-name}
spec: {containers: [{name: app, image: app, resources: {limits: {gpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: upper-case-cpu}
spec: {containers: [{name: app, image: app, resources: {requests: {CPU: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: storage}
spec: {containers: [{name: app, image: app, resources: {requests: {storage: 1Gi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: pods}
spec: {containers: [{name: app, image: app, resources: {requests: {pods: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: quota-name}
spec: {containers: [{name: app, image: app, resources: {requests: {requests.cpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: requests-prefix}
spec: {containers: [{name: app, image: app, resources: {limits: {requests.example.com/gpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: attachable-volumes}
spec: {containers: [{name: app, image: app, resources: {limits: {attachable-volumes-aws-ebs: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: name-syntax}
spec: {containers: [{name: app, image: app, resources: {limits: {'example.com/a b': '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: prefix-too-long-for-quota}
spec:
  containers:
  - name: app
    image: app
    resources:
      limits:
        ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.ddddddddddddddddddddddddddddddddddddddddddddddddd.com/gpu: '1'
---
apiVersion: v1
kind: Pod
metadata: {name: extended-request-only}
spec: {containers: [{name: app, image: app, resources: {requests: {example.com/gpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: extended-zero-request-only}
spec: {containers: [{name: app, image: app, resources: {requests: {example.com/gpu: '0'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: extended-below-limit}
spec:
  containers:
  - {name: app, image: app, resources: {requests: {example.com/gpu: '1'}, limits: {example.com/gpu: '2'}}}
---
apiVersion: v1
kind: Pod
metadata: {name: extended-fraction}
spec: {containers: [{name: app, image: app, resources: {limits: {example.com/gpu: '0.5'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: init-above-limit}
spec:
  initContainers: [{name: init, image: app, resources: {requests: {cpu: '2'}, limits: {cpu: '1'}}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: second-container}
spec: {containers: [{name: a, image: app}, {name: b, image: app, resources: {requests: {cpu: '-1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-init-restart-policy-unknown}
spec:
  initContainers: [{name: init, image: app, resources: {requests: {cpu: '4'}}, restartPolicy: always}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-init-restart-policy-never}
spec:
  initContainers: [{name: init, image: app, resources: {requests: {cpu: '4'}}, restartPolicy: Never}]
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: undeclared-claim}
spec: {containers: [{name: app, image: app, resources: {claims: [{name: gpu}]}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: no-containers}
spec: {containers: []}
