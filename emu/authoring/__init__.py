"""What `check`, the language server and the playground know about a program.

Nothing here opens a host file or runs the program.
"""
