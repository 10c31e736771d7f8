"""BASIC 3.5, of the Plus/4 and the C16: what it adds to what Commodore's BASICs share."""
