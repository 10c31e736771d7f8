"""The SID (6581), the C64's sound chip.

`chip` is what the CPU sees, and `sound` what the speaker plays. Only `sound` imports NumPy.
"""
