"""The KERNAL: the keyboard, the screen editor, the interrupt and files, in Python."""
