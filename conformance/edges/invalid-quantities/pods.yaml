apiVersion: v1
kind: Pod
metadata: {name: valid-integer}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 1024}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-float}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 0.5}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-leading-dot}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '.5Gi'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-trailing-dot}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1.Gi'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-plus}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '+1Gi'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-leading-zeros}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 007Mi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-exponent}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1e+3'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-negative-exponent}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1E-3'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-micro}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '5u'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-negative-zero}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '-0'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-surrounding-spaces}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: ' 1Gi '}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-null}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: null}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-suffix-alone}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: Gi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-dot-alone}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '.'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: valid-plus-alone}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '+'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: empty}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: ''}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: gb}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1GB'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: gib}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1GiB'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: lower-case-gi}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1gi'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: lower-case-g}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1g'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: upper-case-k}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1K'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: lower-case-ki}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1ki'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: inner-space}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1 Gi'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: comma}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1,5Gi'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: two-dots}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1.2.3'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: underscore}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1_000'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: hex}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '0x10'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: percent}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '50%'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: word}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: lots}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: exponent-and-suffix}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1e3Mi'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: fractional-exponent}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1e1.5'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: bare-exponent}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '1e'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: two-signs}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '+-1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: variable}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '${MEMORY}'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: boolean}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: true}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: list}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: [1Gi]}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: mapping}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: {value: 1}}}}]}
