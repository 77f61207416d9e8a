apiVersion: v1
kind: Pod
metadata: {name: cpu}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-and-memory}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '2', memory: 2Gi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: selector}
spec:
  nodeSelector: {disk: ssd}
  containers: [{name: app, image: app}]
