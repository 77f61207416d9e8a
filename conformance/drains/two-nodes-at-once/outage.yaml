drain: [node-1, node-2]
