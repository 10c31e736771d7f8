"""The disk drive: what the DOS of a 1541 does with names, channels and commands."""
