"""Search for fixes, which the evaluator verifies, and hints, which it cannot."""
