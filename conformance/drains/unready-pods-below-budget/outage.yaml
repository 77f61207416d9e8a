drain: [node-1]
unready: [default/db-0, default/db-1, default/queue-0, default/queue-1]
