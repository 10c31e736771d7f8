"""What the BIOS and the disk's ROM did, in Python. Names in capitals are those of the MSX's manuals."""
