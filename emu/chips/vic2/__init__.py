"""The VIC-II (6569 for PAL, 6567 for NTSC), the C64's video chip.

`chip` is what the CPU sees, and `picture` what the screen shows. Only `picture` imports NumPy.
"""
