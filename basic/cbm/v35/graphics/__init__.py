"""BASIC 3.5's graphics: the same bytes in memory as the real machine, in the same time."""
