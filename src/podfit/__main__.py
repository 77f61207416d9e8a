"""`python -m podfit`."""

from podfit.cli import main

main()
