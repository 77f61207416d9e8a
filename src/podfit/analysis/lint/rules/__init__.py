"""The lint rules, grouped by the fields that they check. `runner.py` lists them."""
