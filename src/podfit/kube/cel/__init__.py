"""Device selectors, which are expressions in the Common Expression Language."""
