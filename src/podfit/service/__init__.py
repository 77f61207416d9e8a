"""One request type and one function for each command, shared by every front end."""
