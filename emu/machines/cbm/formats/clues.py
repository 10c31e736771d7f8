"""What shows that a listing is for a Commodore, and for one that Tenliner lacks."""

from dataclasses import replace

from emu.machines.files import Clues

CHIP, MEMORY = 3, 1  # how telling an address is: a chip's register, or the screen or a system variable

ANY = Clues(
    "Commodore",
    names="",
    statements=r"SYS *[\d(]|GET *[A-Z]\w?\$|CLR *$|OPEN *\d+ *, *\d|(?:LOAD|SAVE) *\"\" *, *8",
    words=r"\bTI\b|CHR\$ *\( *147 *\)|[π~]",
    spellings=r"pO|pE|gO|fO|nE|tH|rN|cH|goS|reT|aN[\d(]|(?:aB|aS|leF|mI|rI|sG)\(",
    in_strings=r"(?i)\[(?:clr|147|rvs ?on)\]|\{(?:clr|clear|home|down|up|left|ri?ght|rvo[nf]|reverse"
    r"|wht|white|blk|black|cbm|cm |shift)",
    lower_case=True,
)

# BASIC 3.5's words, which BASIC 7 has too. To BASIC 2 they are names, so each is followed by its arguments.
BASIC_35 = replace(
    ANY,
    statements=ANY.statements
    + r"|SCNCLR|GETKEY|GRAPHIC *[0-4C]|CHAR *[01.]? *,|VOL *\d|DO *(?:$|WHILE|UNTIL)"
    r"|LOOP *(?:$|WHILE|UNTIL)|EXIT *$|TRAP *\d+ *$|DLOAD|DSAVE|[SG]SHAPE"
    r"|(?:DRAW|BOX|CIRCLE|PAINT) *[0-3]? *,",
    words=ANY.words + r"|JOY *\(|DEC *\(\"|RCLR|RDOT|RLUM",
    spellings=ANY.spellings + r"|sC\b|gEkE|getkE|chA|gR|jO\(|colO",
)

# The C64 and the VIC-20 keep these in the same places: the key, the cursor, the colour, and SYS's registers.
CLASSIC_VARIABLES = {
    range(197, 198): MEMORY,
    range(203, 215): MEMORY,
    range(631, 659): MEMORY,
    range(780, 784): MEMORY,
}
C64_CHIPS = {range(0xD000, 0xD02F): CHIP, range(0xD400, 0xD41D): CHIP, range(0xDC00, 0xDD10): CHIP}
C64_SCREEN = {range(1024, 2048): MEMORY, range(0xD800, 0xDBE8): CHIP}

C128 = replace(
    BASIC_35,
    title="Commodore 128",
    names=r"c ?128d?|commodore ?128|(?<=[a-z])128",
    statements=BASIC_35.statements
    + r"|MOVSPR|SPR(?:DEF|COLOR|SAV)|SPRITE *\d|FAST *$|SLOW *$|SLEEP *\d|BANK *\d"
    r"|WINDOW *\d|ENVELOPE *\d|TEMPO *\d|BEGIN *$|BEND *$|GRAPHIC *5|PLAY *\"|COLLISION *\d|FILTER *\d",
    words=BASIC_35.words + r"|RWINDOW|BUMP *\(|RSP(?:POS|RITE)|XOR *\(",
    spellings=BASIC_35.spellings + r"|^mO\w+,|^sP\w,|^sL\d|bU\(",
    addresses={**C64_CHIPS, **C64_SCREEN, range(0xD600, 0xD602): CHIP, range(2592, 2606): CHIP},
)
PET = replace(
    ANY,
    title="Commodore PET",
    names=r"pet|cbm ?(?:2|ii)",
    addresses={range(32768, 33768): MEMORY, range(59408, 59472): CHIP, range(151, 152): MEMORY},
)
