apiVersion: v1
kind: Pod
metadata: {name: thirty-devices}
spec:
  containers:
  - name: app
    image: app
    resources:
      limits:
        devices.example.com/accelerator-0: '1'
        devices.example.com/accelerator-1: '1'
        devices.example.com/accelerator-2: '1'
        devices.example.com/accelerator-3: '1'
        devices.example.com/accelerator-4: '1'
        devices.example.com/accelerator-5: '1'
        devices.example.com/accelerator-6: '1'
        devices.example.com/accelerator-7: '1'
        devices.example.com/accelerator-8: '1'
        devices.example.com/accelerator-9: '1'
        devices.example.com/accelerator-10: '1'
        devices.example.com/accelerator-11: '1'
        devices.example.com/accelerator-12: '1'
        devices.example.com/accelerator-13: '1'
        devices.example.com/accelerator-14: '1'
        devices.example.com/accelerator-15: '1'
        devices.example.com/accelerator-16: '1'
        devices.example.com/accelerator-17: '1'
        devices.example.com/accelerator-18: '1'
        devices.example.com/accelerator-19: '1'
        devices.example.com/accelerator-20: '1'
        devices.example.com/accelerator-21: '1'
        devices.example.com/accelerator-22: '1'
        devices.example.com/accelerator-23: '1'
        devices.example.com/accelerator-24: '1'
        devices.example.com/accelerator-25: '1'
        devices.example.com/accelerator-26: '1'
        devices.example.com/accelerator-27: '1'
        devices.example.com/accelerator-28: '1'
        devices.example.com/accelerator-29: '1'
