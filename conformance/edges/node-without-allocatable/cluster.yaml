apiVersion: v1
kind: Node
metadata: {name: capacity-only, labels: {kubernetes.io/hostname: capacity-only}}
status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: partial, labels: {kubernetes.io/hostname: partial}}
status: {capacity: {cpu: '4', memory: 16Gi, pods: '110'}, allocatable: {memory: 8Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: no-cpu, labels: {kubernetes.io/hostname: no-cpu}}
status: {allocatable: {memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: no-memory, labels: {kubernetes.io/hostname: no-memory}}
status: {allocatable: {cpu: '4', pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: no-pods, labels: {kubernetes.io/hostname: no-pods}}
status: {allocatable: {cpu: '4', memory: 16Gi}}
---
apiVersion: v1
kind: Node
metadata: {name: pods-only, labels: {kubernetes.io/hostname: pods-only}}
status: {allocatable: {pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: no-status, labels: {kubernetes.io/hostname: no-status}}
