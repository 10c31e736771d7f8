"""What Commodore's BASICs share. `v2` and `v35` hold what is particular to each."""
