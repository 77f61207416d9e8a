"""Backward compatibility with the released podfit: additions pass, and removals fail.

`record.py` wrote the release's outputs to `pinned/`. Sentences are not pinned, nor are the names of
the results' classes and modules.
"""
