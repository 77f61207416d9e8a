apiVersion: v1
kind: Node
metadata: {name: whole, labels: {kubernetes.io/hostname: whole}}
status: {allocatable: {cpu: 1m, memory: '1000', pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: fractional, labels: {kubernetes.io/hostname: fractional}}
status: {allocatable: {cpu: '1100u', memory: '1023.5', pods: '110'}}
