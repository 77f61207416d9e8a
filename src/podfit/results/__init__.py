"""The public result types. Their fields are the JSON schema."""
