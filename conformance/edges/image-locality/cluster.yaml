apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  images:
  - {names: ['docker.io/library/nginx:latest'], sizeBytes: 943718400}
  - {names: ['sized:1'], sizeBytes: 314572800}
  - names: ['both:1', 'both@sha256:abababababababababababababababababababababababababababababababab']
    sizeBytes: 838860800
  - {names: ['tiny:1'], sizeBytes: 62914560}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {kubernetes.io/hostname: b}}
status:
  allocatable: {cpu: '4', memory: 16Gi, pods: '110'}
  images:
  - {names: ['sized:1'], sizeBytes: 1258291200}
  - {names: ['registry.example:5000/app:latest'], sizeBytes: 629145600}
  - {names: ['huge:1'], sizeBytes: 9437184000}
  - {names: [untagged], sizeBytes: 943718400}
---
apiVersion: v1
kind: Node
metadata: {name: c, labels: {kubernetes.io/hostname: c}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
