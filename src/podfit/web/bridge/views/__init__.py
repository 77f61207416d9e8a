"""Service responses as the data that the page renders. `static/js/types.ts` has their types."""
