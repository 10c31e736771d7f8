"""X-BASIC, also sold as BASIC-kun: the extension that compiles the lines between _TURBO ON and _TURBO OFF.

It is a language of its own, with MSX-BASIC's tokens: its grammar, numbers, variables and pace all differ.
Only `interpreter` and `installer` are imported before a program uses it.
"""
