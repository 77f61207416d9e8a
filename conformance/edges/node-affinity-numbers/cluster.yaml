apiVersion: v1
kind: Node
metadata: {name: seven, labels: {kubernetes.io/hostname: seven, size: '7'}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: padded, labels: {kubernetes.io/hostname: padded, size: '007'}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: ten, labels: {kubernetes.io/hostname: ten, size: '10'}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: underscore, labels: {kubernetes.io/hostname: underscore, size: '1_0'}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: hex, labels: {kubernetes.io/hostname: hex, size: '0x10'}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: decimal, labels: {kubernetes.io/hostname: decimal, size: '7.5'}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: exponent, labels: {kubernetes.io/hostname: exponent, size: '1e3'}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: empty, labels: {kubernetes.io/hostname: empty, size: ''}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: largest, labels: {kubernetes.io/hostname: largest, size: '9223372036854775807'}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: too-large, labels: {kubernetes.io/hostname: too-large, size: '9223372036854775808'}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
---
apiVersion: v1
kind: Node
metadata: {name: absent, labels: {kubernetes.io/hostname: absent}}
status: {allocatable: {cpu: '4', memory: 16Gi, pods: '110'}}
