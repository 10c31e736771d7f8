"""The tokens that all of Commodore's BASICs have. Their order decides what an abbreviation stands for."""

from __future__ import annotations

_TABLE = """
    END FOR NEXT DATA INPUT# INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN REM
    STOP ON WAIT LOAD SAVE VERIFY DEF POKE PRINT# PRINT CONT LIST CLR CMD SYS OPEN
    CLOSE GET NEW TAB( TO FN SPC( THEN NOT STEP + - * / ^ AND
    OR > = < SGN INT ABS USR FRE POS SQR RND LOG EXP COS SIN
    TAN ATN PEEK LEN STR$ VAL ASC CHR$ LEFT$ RIGHT$ MID$ GO
"""

FIRST_TOKEN = 0x80
SHARED_TOKENS = {keyword: token for token, keyword in enumerate(_TABLE.split(), FIRST_TOKEN)}
ESCAPE = 0xFE  # in BASIC 3.5, it comes before the token of a keyword that a program has added
PI = 0xFF
SHIFTED = 0x80

LAST_LINE_NUMBER = 63999


def numbered(more: str = "") -> dict[int, str]:
    """Each token's keyword, in a dialect that adds these."""
    return dict(enumerate([*SHARED_TOKENS, *more.split()], FIRST_TOKEN))
