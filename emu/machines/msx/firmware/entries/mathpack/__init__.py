"""Math-Pack: BASIC's numbers, as offered to machine code. It works on DAC, with ARG for a second operand.

Left out: DECNRM and DECROU, which finish a result that is half made.
"""
