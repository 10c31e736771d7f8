"""The MSX1: memory map, keyboard and firmware."""
