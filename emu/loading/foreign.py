"""Files that are mistaken for programs, or are for other computers, so that a refusal can name them."""

from __future__ import annotations

import re
from collections.abc import Callable

from emu.machines.files import Clues
from emu.media.errors import ForeignError, NotAProgramError

# How each starts. None can begin a listing or a tokenised program.
_SIGNATURES = {
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff[\xdb-\xee]|RIFF....WEBP|BM....\0\0\0\0": "a picture",
    rb"(?:\xef\xbb\xbf)?\s*<(?i:!doctype|html|head|body|\?xml)": "a web page, so download the raw file",
    rb"version https://git-lfs": "a Git LFS pointer, so download the file that it stands for",
    rb"%PDF": "a PDF document",
    rb"\{\\rtf|\xd0\xcf\x11\xe0": "a word processor's document, so save it as plain text",
    rb"\xff\xfe.\0|\xfe\xff\0": "UTF-16 text, so save it as UTF-8",
    rb"ID3[\x02-\x04]|OggS|fLaC": "compressed sound, so convert it to .wav",
    rb"\x1f\x8b\x08|7z\xbc\xaf|Rar!\x1a|..-lh\d-|PK\x03\x04": "an archive, so unpack it first",
    rb"MZ.{0,62}\0|\x7fELF": "a program for a PC",
    rb"(?:.{16384})?AB.[\0\x40-\xbf].{0,12}\0": "a cartridge, and not BASIC",
    rb"(?:C64|C128|VIC20|PLUS4) CARTRIDGE|.{6}[\0-\x1f]CBM": "a cartridge, and not BASIC",
    rb"GCR-15[47]1": "a .g64 image, so convert it to .d64",
    rb"\xfe(?!\xff)": "a binary file, which a BASIC program must load with BLOAD",
}
_OTHER_COMPUTERS = {
    rb"ZXTape!": "a .tzx or .tsx tape, for the ZX Spectrum or another computer; Tenliner reads neither",
    rb"\x13\0\0[\0-\x03]|PLUS3DOS": "a ZX Spectrum file",
    rb"MV - CPC|EXTENDED CPC": "an Amstrad CPC disk image",
    rb"\x96\x02.{2}[\x80\0][\0\x01]": "an Atari disk image",
    rb"\0\0\0\x01.[\x01-\x08].[\x01-\x08].[\x01-\x10]|FUJI": "an Atari program",
    rb"(?:\d+ ?[A-Z?][^\r\n\x9b]*\x9b)+\Z": "an Atari listing",
    rb"C64-TAPE-RAW.[\x03-\x05]": "a Commodore PET tape",
    rb"UEF File!|\r[\0-\x7f].[\x05-\xff][^\r]*\r.*\r\xff\Z": "a BBC Micro program",
}
# Only asked when a file has turned out to be nothing that Tenliner reads
EXTENSIONS = {
    **dict.fromkeys((".atr", ".xex", ".xfd"), "an Atari"),
    **dict.fromkeys((".z80", ".sna", ".tzx", ".szx"), "a ZX Spectrum"),
    **dict.fromkeys((".ssd", ".dsd", ".uef"), "a BBC Micro"),
    **dict.fromkeys((".do", ".po", ".woz", ".2mg"), "an Apple II"),
    ".cdt": "an Amstrad CPC",
    ".p": "a ZX81",
}

_DIALECTS = (
    Clues(
        "ZX Spectrum",
        names=r"zx|spectrum|zx ?81|speccy",
        statements=r"BORDER *\w|PAPER *\w|INK *\w+ *$|PRINT *(?:AT|INK|PAPER) |PAUSE *\w|BEEP *[.\d]"
        r"|(?:BRIGHT|FLASH) *[01]|RANDOMIZE *(?:$|USR)|GO SUB|POKE *(?:USR|23[5-7]\d\d)",
        words=r"\bAT *\w+,|SCREEN\$|ATTR *\(|\bCODE +\w|\bBIN +[01]|\w TO *\)",
    ),
    Clues(
        "Atari",
        names=r"atari|[0-9]{3} ?x[le]|turbo ?basic",
        statements=r"GRAPHICS *\d|(?:GR|SE|POS|SO|PL|DR|G|F|N|POK)\.|SETCOLOR|POSITION *\w|DRAWTO|DPOKE|ENDIF"
        r"|MOVE *(?:ADR|\d)|SOUND *\w+,\w+,\w+,|POKE *(?:559|70[4-9]|71[0-2]|752|756|764|54279) *,|\? *# *6",
        words=r"ADR *\(|DPEEK|\bRAND *\(",
    ),
    Clues(
        "Amstrad CPC",
        names=r"amstrad|cpc",
        statements=r"MODE *[0-2] *$|INK *\w+ *,|PEN *\w+ *$|SYMBOL *(?:AFTER|\d)|CALL *&B|BORDER *\d"
        r"|WEND|DRAWR|ORIGIN",
        words=r"INKEY *\(|COPYCHR",
    ),
    Clues(
        "BBC Micro",
        names=r"bbc|acorn|electron",
        statements=r"MODE *[0-7] *$|VDU|(?:DEF *|END)?PROC|GCOL|COLOUR *\d|REPEAT|UNTIL|\*FX|ENVELOPE *\d+,",
        words=r"INKEY *[-(]|ADVAL|TAB\(\w+%?,",
    ),
    Clues(
        "Apple II",
        names=r"apple|applesoft",
        statements=r"HOME *$|[HV]TAB|HGR|HPLOT|HCOLOR|[HV]LIN|INVERSE *$|NORMAL *$|TEXT *$"
        r"|CALL *-\d|PR *# *\d",
        words=r"-16(?:384|368|336)|PDL *\(|SCRN *\(",
    ),
    Clues(
        "TI-99/4A", names=r"ti ?99", statements=r"CALL *(?:CLEAR|[HVG]CHAR|CHAR|KEY|JOYST|SOUND)|DISPLAY AT"
    ),
    Clues(
        "TRS-80", names=r"trs ?80|coco|dragon ?32", statements=r"(?:PRINT|\?) *@|PMODE|PCLS|(?:RE)?SET *\("
    ),
    Clues(
        "IBM PC",
        names=r"gw ?basic|qbasic|basica",
        statements=r"RANDOMIZE *TIMER|DEF *SEG|SCREEN *(?:9|13)|WEND|VIEW *(?:PRINT|\()|PALETTE *\d",
        words=r"\bTIMER\b",
    ),
)


def refuse(data: bytes) -> None:
    if not data.strip():
        raise NotAProgramError("it is empty")
    for signatures, error in (_SIGNATURES, NotAProgramError), (_OTHER_COMPUTERS, ForeignError):
        for signature, description in signatures.items():
            if re.match(signature, data, re.DOTALL):
                raise error(f"it is {description}")


def likeliest(content: Callable[[Clues], int], points: Callable[[Clues], int]) -> Clues | None:
    """The other BASIC that a listing is most like, if it has any word of one."""
    return max(filter(content, _DIALECTS), key=points, default=None)


def refusal(title: str) -> ForeignError:
    return ForeignError(f"it seems to be for the {title}, which Tenliner lacks (--machine loads it anyway)")
