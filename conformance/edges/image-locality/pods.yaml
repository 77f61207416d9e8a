apiVersion: v1
kind: Pod
metadata: {name: short-name}
spec: {containers: [{name: c0, image: nginx}]}
---
apiVersion: v1
kind: Pod
metadata: {name: full-name}
spec: {containers: [{name: c0, image: docker.io/library/nginx}]}
---
apiVersion: v1
kind: Pod
metadata: {name: registry-port}
spec: {containers: [{name: c0, image: 'registry.example:5000/app'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: digest}
spec:
  containers:
  - {name: c0, image: 'both@sha256:abababababababababababababababababababababababababababababababab'}
---
apiVersion: v1
kind: Pod
metadata: {name: tag-and-digest}
spec:
  containers:
  - {name: c0, image: 'both:1@sha256:abababababababababababababababababababababababababababababababab'}
---
apiVersion: v1
kind: Pod
metadata: {name: node-name-untagged}
spec: {containers: [{name: c0, image: untagged}]}
---
apiVersion: v1
kind: Pod
metadata: {name: sizes-differ}
spec: {containers: [{name: c0, image: 'sized:1'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: below-threshold}
spec: {containers: [{name: c0, image: 'tiny:1'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: same-image-twice}
spec: {containers: [{name: c0, image: 'both:1'}, {name: c1, image: 'both:1'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: above-threshold}
spec: {containers: [{name: c0, image: 'huge:1'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: with-init}
spec:
  initContainers: [{name: init, image: app}]
  containers: [{name: c0, image: 'both:1'}]
---
apiVersion: v1
kind: Pod
metadata: {name: init-image-alone}
spec:
  initContainers: [{name: init, image: 'both:1'}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: image-volume}
spec:
  volumes: [{name: v0, image: {reference: 'both:1'}}]
  containers: [{name: app, image: app}]
