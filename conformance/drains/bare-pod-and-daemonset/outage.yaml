drain: [node-1]
