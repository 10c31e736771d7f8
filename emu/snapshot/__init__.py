"""A machine's whole state, as bytes: a line that gives the version, and then compressed JSON.

It holds memory, registers, positions in the program and the values of variables. Compiled code is not in it.
"""

MAGIC = b"tenliner snapshot "
VERSION = 2
LARGEST = 1 << 26  # bytes, packed or unpacked
