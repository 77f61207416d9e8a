"""The web UI: its static files, their server, and the Python that runs in the browser."""
