"""The debugger beside the picture: the program above, and a view of its variables or memory below."""
