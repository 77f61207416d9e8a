lose: [topology.kubernetes.io/zone=zone-a]
