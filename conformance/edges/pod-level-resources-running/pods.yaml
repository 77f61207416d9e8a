apiVersion: v1
kind: Pod
metadata: {name: no-requests}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-1}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '1'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-1001m}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 1001m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-3}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: '3'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: cpu-3001m}
spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 3001m}}}]}
