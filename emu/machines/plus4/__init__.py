"""The Plus/4: memory map, keyboard and firmware."""
