"""The parts of the KERNAL that the VIC-20 and the C64 share, and the Plus/4 replaced."""
