"""The tasks behind `./run`. Those that create the environment need only Python 3.9."""
