"""Tests of the exported site in Chromium. As a package, they share one loaded page."""
