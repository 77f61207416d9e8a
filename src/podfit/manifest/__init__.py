"""Manifests with their source locations, and the source maps, patches and diffs that edit them."""
