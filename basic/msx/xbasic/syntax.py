"""X-BASIC's grammar, over MSX-BASIC's tokens."""

from basic.msx.syntax import MsxSyntax


class XBasicSyntax(MsxSyntax):
    grammars = ("msx/xbasic/grammar.lark",)
    start_rules = ("statement",)
    all_or_nothing = frozenset()


SYNTAX = XBasicSyntax()

FUNCTIONS = frozenset(
    """ABS ASC ATN BIN$ CHR$ COS EXP FIX HEX$ INP INSTR INT LEFT$ LEN LOG LPOS MID$ OCT$ PAD PDL PEEK POS
    RIGHT$ RND SGN SIN SPACE$ SQR STICK STR$ STRIG STRING$ TAN VAL VDP VPEEK""".split()  # noqa: SIM905
)
