apiVersion: v1
kind: Pod
metadata: {name: name-in}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: name-in}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: name-not-in}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: name-not-in}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: name-and-zone}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: name-and-zone}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: name-or-zone}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: name-or-zone}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-term}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: empty-term}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: zone-not-in}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: zone-not-in}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unparsable}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: unparsable}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unparsable-or-zone}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: unparsable-or-zone}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: hostname-label}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: hostname-label}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: unbound-name-in}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: unbound-name-in}}]
  containers: [{name: app, image: app}]
