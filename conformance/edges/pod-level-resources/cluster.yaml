apiVersion: v1
kind: Node
metadata: {name: two-cpu, labels: {kubernetes.io/hostname: two-cpu}}
status: {allocatable: {cpu: '2', memory: 4Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: four-cpu, labels: {kubernetes.io/hostname: four-cpu}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: eight-cpu, labels: {kubernetes.io/hostname: eight-cpu}}
status: {allocatable: {cpu: '8', memory: 8Gi, pods: '110'}}
