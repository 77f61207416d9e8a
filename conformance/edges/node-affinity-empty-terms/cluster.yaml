apiVersion: v1
kind: Node
metadata: {name: ssd, labels: {kubernetes.io/hostname: ssd, disk: ssd, size: '8'}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: blank, labels: {kubernetes.io/hostname: blank, disk: ''}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: unlabelled, labels: {kubernetes.io/hostname: unlabelled}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
