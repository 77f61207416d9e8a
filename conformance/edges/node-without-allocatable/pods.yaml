apiVersion: v1
kind: Pod
metadata: {name: no-requests}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-4}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '4'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-4001m}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 4001m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: memory-4gi}
spec: {containers: [{name: app, image: app, resources: {requests: {memory: 4Gi}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: both}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1', memory: 1Gi}}}]}
