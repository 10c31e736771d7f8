"""The firmware as machine code sees it: a jump to a known address is served by the Python that BASIC uses."""
