"""The API server's validation, for the fields that affect scheduling."""
