apiVersion: v1
kind: Pod
metadata: {name: from-red, namespace: red, labels: {app: web}}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: from-blue, namespace: blue, labels: {app: web}}
spec: {containers: [{name: app, image: app}]}
---
apiVersion: v1
kind: Pod
metadata: {name: from-bare, namespace: bare, labels: {app: web}}
spec: {containers: [{name: app, image: app}]}
