apiVersion: v1
kind: Pod
metadata: {name: at-min, namespace: bounds}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 500m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: below-min, namespace: bounds}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 499m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: at-max, namespace: bounds}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}, limits: {cpu: '2'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: limit-above-max, namespace: bounds}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}, limits: {cpu: 2001m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: request-above-max, namespace: bounds}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 2001m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: init-below-min, namespace: bounds}
spec:
  initContainers: [{name: init, image: app, resources: {requests: {cpu: 499m}}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: init-above-max, namespace: bounds}
spec:
  initContainers: [{name: init, image: app, resources: {limits: {cpu: '3'}}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-level-above-container-max, namespace: bounds}
spec:
  resources: {requests: {cpu: '3'}, limits: {cpu: '3'}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: at-ratio, namespace: ratio}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}, limits: {cpu: 1500m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: above-ratio, namespace: ratio}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}, limits: {cpu: 1501m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: ratio-limit-only, namespace: ratio}
spec: {containers: [{name: app, image: app, resources: {limits: {cpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: ratio-no-limit, namespace: ratio}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: ratio-zero-request, namespace: ratio}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '0'}, limits: {cpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: ratio-nothing, namespace: ratio}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-at-max, namespace: memory}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: '1073741824'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-byte-above-max, namespace: memory}
spec: {containers: [{name: app, image: app, resources: {limits: {memory: '1073741825'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: claim-range-ignored, namespace: claims}
spec: {containers: [{name: app, image: app}]}
