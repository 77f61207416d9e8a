apiVersion: v1
kind: Pod
metadata: {name: valid-claim-name-syntax}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: My_Claim}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-same-claim-twice}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: data}}
  - {name: v1, persistentVolumeClaim: {claimName: data}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-no-source}
spec:
  volumes: [{name: v0}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: valid-ephemeral}
spec:
  volumes:
  - name: v0
    ephemeral:
      volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: empty-claim-name}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: ''}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-claim-name}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-sources}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: data}, emptyDir: {}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: duplicate-volume-name}
spec:
  volumes:
  - {name: v0, persistentVolumeClaim: {claimName: data}}
  - {name: v0, persistentVolumeClaim: {claimName: data}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ephemeral-no-template}
spec:
  volumes: [{name: v0, ephemeral: {}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ephemeral-no-access-mode}
spec:
  volumes: [{name: v0, ephemeral: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ephemeral-unknown-access-mode}
spec:
  volumes:
  - name: v0
    ephemeral: {volumeClaimTemplate: {spec: {accessModes: [RWO], resources: {requests: {storage: 1Gi}}}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ephemeral-once-pod-with-other-mode}
spec:
  volumes:
  - name: v0
    ephemeral:
      volumeClaimTemplate:
        spec: {accessModes: [ReadWriteOncePod, ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ephemeral-no-size}
spec:
  volumes: [{name: v0, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce]}}}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ephemeral-zero-size}
spec:
  volumes:
  - name: v0
    ephemeral:
      volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: '0'}}}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: own-ephemeral-claim}
spec:
  volumes:
  - name: v0
    ephemeral:
      volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - {name: v1, persistentVolumeClaim: {claimName: own-ephemeral-claim-v0}}
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: ebs-no-id}
spec:
  volumes: [{name: v0, awsElasticBlockStore: {}}]
  containers: [{name: app, image: app}]
---
apiVersion: v1
kind: Pod
metadata: {name: gce-no-name}
spec:
  volumes: [{name: v0, gcePersistentDisk: {}}]
  containers: [{name: app, image: app}]
