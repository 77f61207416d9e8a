"""The indexes of a `Cluster`. Only this package depends on `NodeSet` being an integer."""
