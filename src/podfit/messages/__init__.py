"""Message tables: every sentence that results carry, as a template for `str.format`."""
