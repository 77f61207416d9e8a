goal:
  nodes: accelerator=nvidia-tesla
  resources: [nvidia.com/gpu]
options:
  - name: Affinity alone
    changes:
      - patch:
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                    - matchExpressions:
                        - {key: accelerator, operator: In, values: [nvidia-tesla]}
  - name: The limit alone
    changes:
      - patch:
          - {op: add, path: /spec/containers/0/resources, value: {limits: {nvidia.com/gpu: 1}}}
  - name: A toleration alone
    changes:
      - patch: {spec: {tolerations: [{key: nvidia.com/gpu, operator: Exists}]}}
  - name: Selector and limit
    changes:
      - patch: {spec: {nodeSelector: {accelerator: nvidia-tesla}}}
      - patch:
          - {op: add, path: /spec/containers/0/resources, value: {limits: {nvidia.com/gpu: 1}}}
  - name: Selector and limit, twice
    replicas: 2
    changes:
      - patch: {spec: {nodeSelector: {accelerator: nvidia-tesla}}}
      - patch:
          - {op: add, path: /spec/containers/0/resources, value: {limits: {nvidia.com/gpu: 1}}}
  - name: A request without a limit
    changes:
      - patch:
          - {op: add, path: /spec/containers/0/resources, value: {requests: {nvidia.com/gpu: 1}}}
