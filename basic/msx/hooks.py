"""The hooks that BASIC calls, by the names that the manuals give them.

Those of the prompt, errors and CLEAR are called at their place. The real interpreter calls the others as it
reads a statement, which is never done here, so they are called before it runs: one for each word that leads
to one, with HL just after that word.
"""

from __future__ import annotations

from lark import Token

from basic.compiler.emitter import Emitter
from basic.core.errors import BasicError, Fault
from basic.core.words import Type
from basic.msx.protocols import Hooks
from basic.msx.tokens import FUNCTION_PREFIX

_FIRST, _SIZE, _RET = 0xFDEA, 5, 0xC9
_NAMES = """
    ONGO DSKO SETS NAME KILL IPL COPY CMD DSKF DSKI ATTR LSET RSET FIEL MKI MKS MKD CVI CVS CVD GETP SETF
    NOFO NULO NTFL MERG SAVE BINS BINL FILE DGET FILO INDS RSLF SAVD LOC LOF EOF FPOS BAKU PARD NODE POSD
    DEVN GEND RUNC CLEA LOPD STKE ISFL OUTD CRDO DSKC DOGR PRGE ERRP ERRF READ MAIN DIRD FINI FINE CRUN
    CRUS ISRE NTFN NOTR SNGF NEWS GONE CHRG RETU PRTF COMP FINP TRMN FRME NTPL EVAL OKNO FING ISMI WIDT
    LIST BUFL FRQI SCNE FRET PTRG PHYD FORM ERRO LPTO LPTS SCRE PLAY
"""
ADDRESSES = {name: _FIRST + _SIZE * index for index, name in enumerate(_NAMES.split())}
FIRST_BYTES = slice(_FIRST, max(ADDRESSES.values()) + 1, _SIZE)
_NONE_SET = bytes([_RET]) * len(ADDRESSES)
_RAM_START = 0x8000

# The hooks that each keyword, kind of token or grammar rule leads to
_LEADS_TO = {
    **{
        word: word.strip("$")
        for word in ("NAME", "KILL", "IPL", "COPY", "CMD", "DSKF", "DSKI$", "DSKO$", "ATTR$")
    },
    **{
        word: word.strip("$")
        for word in ("LSET", "RSET", "MKI$", "MKS$", "MKD$", "CVI", "CVS", "CVD", "PLAY")
    },
    **dict.fromkeys(["+", "-", "*", "/", "^", "\\", "MOD", "AND", "OR", "XOR", "EQV", "IMP"], "NTPL FRME"),
    **dict.fromkeys(["LOC", "LOF", "EOF", "FPOS"], "SAVD GEND"),
    **dict.fromkeys(["FILES", "LFILES"], "FILE"),
    **dict.fromkeys(["LIST", "LLIST"], "LIST BUFL CRDO"),
    **dict.fromkeys(["LOAD", "MERGE"], "PARD MERG NULO GEND"),
    **dict.fromkeys(["#", "get_record", "put_record"], "SETF GEND"),
    **dict.fromkeys(["straight_line", "box", "draw"], "DOGR"),
    **dict.fromkeys(["on_trap", "on_interval"], "ONGO"),
    **dict.fromkeys(["POKE", "PEEK", "OUT", "INP", "WAIT", "HEX$", "OCT$", "BIN$"], "FRQI"),
    "OPEN": "PARD NOFO NULO GEND",
    "SAVE": "PARD SAVE NULO GEND",
    "CLOSE": "GEND",
    "FIELD": "FIEL",
    "RENUM": "SCNE",
    "RETURN": "RETU",
    "SCREEN": "SCRE",
    "SET": "SETS",
    "IDENTIFIER": "PTRG",
    "TEXT": "EVAL FRET",
    "call": "EVAL OKNO FING FRME",
    "print": "CRDO FINP",
    "print_value": "PRTF",
    "print_zone": "COMP",
}
_WITH_A_DISK = {  # only a file on a drive gets as far as these
    **{word: word for word in ("LOC", "LOF", "EOF", "FPOS")},
    **dict.fromkeys(["get_record", "put_record"], "DGET"),
    "OPEN": "NODE POSD",
    "CLOSE": "NTFL",
    "SAVE": "BINS",
    "LOAD": "BINL DSKC",
    "#": "GETP FILO INDS RSLF BAKU",
}


def call(hooks: Hooks, names: str, hl: int = 0) -> None:
    for name in names.split():
        hooks.call(ADDRESSES[name], hl=hl)


def emit_calls(unit: Emitter, hooks: Hooks) -> None:
    """For the hooks that are set. The dialect's mode says which those are, so none costs anything."""
    ram, start = unit.basic.ram, unit.statement.start
    if ram[FIRST_BYTES] == _NONE_SET:
        return
    tokens = [
        token for token in unit.basic.syntax.tokens(ram, start) if (token.start_pos or 0) < unit.statement.end
    ]
    wanted = [("NEWS", unit.position)] + [("GONE", token.start_pos or 0) for token in tokens[:1]]
    words = [(_word(token), token.end_pos or 0) for token in tokens]
    for word, hl in words + [(tree.data, start) for tree in unit.statement.tree.iter_subtrees()]:
        wanted += [(_LEADS_TO.get(word, ""), hl), (_WITH_A_DISK.get(word, "") if unit.basic.disk else "", hl)]
    wanted += [("CHRG", hl) for _, hl in words]
    if any(token.type in ("NUMBER", "IDENTIFIER", "TEXT") for token in tokens):
        wanted.append(("FRME", start))
    if tokens and unit.statement.fault and ram[tokens[0].start_pos or 0] == FUNCTION_PREFIX:
        wanted.append(("ISMI", start))
    if [word for word, _ in words[:2]] == ["FOR", "IDENTIFIER"] and unit.basic.type_of(
        *tokens[1].value
    ) is Type.SINGLE:
        wanted += [("SNGF", hl) for word, hl in words if word == "STEP"]
    calls = [
        (ADDRESSES[name], hl)
        for names, hl in wanted
        for name in names.split()
        if ram[ADDRESSES[name]] != _RET
    ]
    if calls:
        position = unit.hold(unit.call(_call_all, unit.bind(hooks), "ram", unit.bind(calls)))
        unit.emit(f"if {position}: return {position}")


def _word(token: Token) -> str:
    return token.type if token.type in ("IDENTIFIER", "TEXT") else str(token.value)


def _call_all(hooks: Hooks, ram: bytearray, calls: list[tuple[int, int]]) -> int:
    """A hook that skips has dealt with the statement itself. Gives the position that it got to, or zero."""
    for hook, hl in calls:
        while ram[hl] == ord(" "):
            hl += 1
        skips, _, _, _, hl = hooks.call(hook, a=ram[hl], hl=hl)
        if skips:
            if hl < _RAM_START or ram[hl] not in b":\0":
                raise BasicError(Fault.SYNTAX)
            return hl
    return 0
