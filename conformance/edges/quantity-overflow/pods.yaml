apiVersion: v1
kind: Pod
metadata: {name: memory-7ei}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '7Ei'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-8ei}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '8Ei'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-100ei}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '100Ei'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-9e18}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: '9e18'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-9e15}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '9e15'}}}]}
