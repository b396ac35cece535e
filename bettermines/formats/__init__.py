"""One module for each file format, each to or from a recorded game."""
