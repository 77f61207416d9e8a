drain: [node-1]
unready: [default/db-1]
