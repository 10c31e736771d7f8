"""The VIC (6561 for PAL, 6560 for NTSC), the VIC-20's video and sound chip.

`chip` is what the CPU sees. `picture` and `sound` make the output, and only they import NumPy.
"""
