"""Tools for writing a ten-liner, on the interpreter's own tokenizer, grammar and handlers.

    .ten source --ten.reader--> outline --packing--> stored program --checking--> findings
    .ten source <--ten.pretty-- outline <--ten.unpack-- stored program

Nothing here runs a program or knows a machine or a character set. What differs between BASICs is in a
`Dialect`, which each keeps beside its own code.
"""
