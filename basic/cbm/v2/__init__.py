"""BASIC 2, of the C64 and the VIC-20: where it differs from what Commodore's BASICs share."""
