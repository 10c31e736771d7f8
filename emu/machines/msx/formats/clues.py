"""What shows that a listing is for the MSX, or needs an MSX2."""

from dataclasses import replace

from emu.machines.files import Clues

MSX = Clues(
    "MSX",
    names=r"msx ?1?",
    statements=r"SCREEN *[0-3,]|VPOKE|PUT *SPRITE|DEF(?:INT|SNG|DBL|STR|USR)|CLS *$|PSET|PRESET|KEY *OFF"
    r"|WIDTH *\d|LINE *[-(]|CIRCLE *\(|PLAY *\"|BEEP *$|ON *(?:INTERVAL|SPRITE|STRIG|ERROR)|SWAP *[A-Z].*,"
    r"|BLOAD|CLOAD|CLEAR *\d|(?:_|CALL) *TURBO|(?:LOAD|RUN) *\"\" *, *R *$",
    words=r"VPEEK|SPRITE\$|STICK *\(|STRIG *\(|INKEY\$|INPUT\$|&[HB]|STRING\$|SPACE\$|-TIME|VDP *\(|¥",
    in_strings=r"(?i:\"(?:CAS|GRP):)|[ぁ-ヿｦ-ﾟ]",
)

MSX2 = replace(
    MSX,
    title="MSX2",
    names=r"msx ?(?:2|turbo)",
    statements=MSX.statements
    + r"|SCREEN *(?:[4-8]|1[0-2])\b|COLOR *(?:=\(|SPRITE)|SET *(?:PAGE|ADJUST|SCROLL)"
    r"|COPY *\(|WIDTH *80",
    unless=r"PEEK *\( *(?:&H0*2D|45) *\)|ON *ERROR",  # it finds out which it has
)
