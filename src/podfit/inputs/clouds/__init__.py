"""Instance types and node groups, from the output of aws, gcloud and az."""
