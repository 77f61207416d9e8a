apiVersion: v1
kind: Pod
metadata: {name: cpu-tenth-of-a-milli}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 0.1m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-one-nano}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1n'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-just-over-a-milli}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1001u'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-just-over-two-milli}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '0.0020001'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-two-tenths-round-apart}
spec:
  containers:
  - {name: a, image: app, resources: {requests: {cpu: 0.1m}}}
  - {name: b, image: app, resources: {requests: {cpu: 0.1m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-exponent}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1e-3'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-number}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 0.002}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-1e3}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1e3'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-capital-1e3}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1E3'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-1k}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 1k}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-1ki}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 1Ki}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-1025}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 1025}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-1000-and-a-bit}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 1000001m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-fraction-of-ki}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 0.977Ki}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-fraction-of-mi}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '.0009Mi'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-halves-sum-first}
spec:
  containers:
  - {name: a, image: app, resources: {requests: {memory: '998.5'}}}
  - {name: b, image: app, resources: {requests: {memory: '1.5'}}}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-halves-over}
spec:
  containers:
  - {name: a, image: app, resources: {requests: {memory: '999'}}}
  - {name: b, image: app, resources: {requests: {memory: '1.5'}}}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-thousandths-round-apart}
spec:
  containers:
  - {name: a, image: app, resources: {requests: {memory: '999.9995'}}}
  - {name: b, image: app, resources: {requests: {memory: '0.0005'}}}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-1-exa}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1E'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-signed}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '+1000'}}}]}
