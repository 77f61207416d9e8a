apiVersion: v1
kind: Pod
metadata: {name: equal-priority}
spec:
  priorityClassName: low
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: mid-needs-three}
spec:
  priorityClassName: mid
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: larger-than-node}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '5'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: needs-one}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: needs-two}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '2'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: needs-three}
spec:
  priorityClassName: high
  containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]
