"""Works out which keys a program reads, so that a touch screen can offer just those.

It looks for what a key is compared with: `IF K$="A"`, `INSTR("WASD",INKEY$)`, `ASC(K$)=13`, `VAL(K$)` and
`PEEK(197)=10`. emu.web.keys_tried finds those that a program hides in a sum.
"""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Iterator

from lark import Token

from basic.core.syntax import Syntax
from emu.computer import Computer
from emu.control.session import Plan, Session
from emu.machines.notation import Notation
from emu.web.worker import keycaps
from emu.web.worker.service import Data

MOST_KEYS = 16
DIGITS = b"1234567890"
KEYS_IN_A_ROW = 8  # of a matrix
SCAN_TIME = 0.07  # seconds in which every machine scans its keyboard

# These match a program as `_words` writes it: a statement to a row, and a space before and after each token.
_TEXT = r'"([0-9a-f]*)"'
_NUMBER = r"#(\d+)"
_VARIABLE = r"@\S+"
_NEXT_KEY = r"INKEY\$|INPUT \$ \( #1 \)"


def keys_read(session: Session, try_keys: Callable[[], list[str]] = list, stored: bytes = b"") -> list[Data]:
    """Buttons for this program, or the machine's. `try_keys` is asked where the listing may hide some."""
    keys, machine = session.model.keys(), session.machine
    words = _words(stored or machine.basic.program.stored(), session.model.files().notation())
    characters = [machine.charset.decode(bytes([code])) for code in _codes_compared(words)]
    found = [(keys.for_character(character), character) for character in characters]
    found += [((name,), "") for name in _keys_peeked(words, session)]
    if re.search(rf" (?:GET|{_NEXT_KEY}) ", words) and (not found or " ASC " in words):
        found += [((name,), "") for name in try_keys()]
    chosen: dict[str, Data] = {}
    for held, character in sorted(found, key=lambda each: len(each[0])):  # "a" will do for "A" too
        if held and held[-1] not in chosen:
            sign = character if character in string.punctuation else ""
            chosen[held[-1]] = keycaps.cap(keys, held, sign) | {"shifted": "", "modifier": False}
    return [chosen[name] for name in sorted(chosen, key=_place)][:MOST_KEYS]


def _place(name: str) -> tuple[int, str]:
    """As they lie on a keyboard."""
    order = [each for row in keycaps.ROWS for each in row]
    return order.index(name) if name in order else len(order), name


def _words(stored: bytes, notation: Notation) -> str:
    lines = (line + b"\0" for _, line in notation.lines(stored))
    words = " " + " ".join(word for line in lines for word in _words_of_line(line, notation.syntax)) + " "
    words = re.sub(r" (?:THEN|LET)(?= )", " \n", words)
    words = re.sub(r"CHR\$ \( #(\d{1,3}) \)", lambda found: f'"{int(found[1]) & 0xFF:02x}"', words)
    words = re.sub(r'ASC \( "([0-9a-f]{2})[0-9a-f]*" \)', lambda found: f"#{int(found[1], 16)}", words)
    return words.replace('" + "', "")


def _words_of_line(line: bytes, syntax: Syntax) -> Iterator[str]:
    at = 0
    while at < len(line):
        end = syntax.end_of_statement(line, at) + 1
        for token in syntax.tokens(line, at):
            if token.type in ("REM", "ELSE"):
                end = (token.end_pos or end) if token.type == "ELSE" else len(line)
                break
            yield _word(token, line, syntax)
        yield "\n"
        at = end


def _word(token: Token, line: bytes, syntax: Syntax) -> str:
    match token.type:
        case "IDENTIFIER":
            return f"@{token.value.letters[:2]}{'$' * (token.value.suffix == '$')}"
        case "TEXT":
            return f'"{token.value.hex()}"'
        case "NUMBER":
            typed = syntax.detokenise(line[token.start_pos : token.end_pos]).strip(b" !#%").decode("latin-1")
            return f"#{int(typed[2:], 16) if re.fullmatch('&H[0-9A-F]+', typed) else typed}"
    return str(token.value if token.type == "RELATION" else token.type)


def _or_its_variables(value: str, words: str, *others: str) -> str:
    """A pattern for this value, or any variable that is given it."""
    names = re.findall(rf"(?m)^ ({_VARIABLE}) = (?:{value}) $", words)
    return "(?:" + "|".join([value, *map(re.escape, {*names, *others})]) + ")"


def _compared(value: str, constant: str, words: str) -> list[str]:
    """The constants that this value is tested for. At the start of a statement, `=` is no test."""
    tests = rf"(?<=\S) {value} (?:=|<>) {constant}(?= )| {constant} (?:=|<>) {value}(?= )"
    return [after or before for after, before in re.findall(tests, words)]


def _codes_compared(words: str) -> bytes:
    got = [
        name for row in re.findall(r"(?m)^ GET (?:KEY )?(@.*)", words) for name in re.findall(_VARIABLE, row)
    ]
    key = _or_its_variables(_NEXT_KEY, words, *(name for name in got if name.endswith("$")))
    code = _or_its_variables(rf'ASC \( {key} (?:\+ "[0-9a-f]*" )?\)', words)
    texts = [text for text in _compared(key, _TEXT, words) if len(text) == 2]
    for among in re.findall(rf" INSTR \( (?:#\d+ , )?(\S+) , {key} ", words):
        given = re.findall(rf"(?m)^ {re.escape(among)} = (.*)", words) or [among]
        texts += re.findall(_TEXT, " ".join(given))
    numbers = [int(number) for number in _compared(code, _NUMBER, words) if int(number) <= 0xFF]
    counts = re.search(rf' VAL \( {key} \)| {code} - #4[89] | {key} [<=>]*[<>](?<!<>) "3\d" ', words)
    digits = DIGITS if counts or any(not name.endswith("$") for name in got) else b""
    return bytes.fromhex("".join(texts)) + bytes(numbers) + digits


def _keys_peeked(words: str, session: Session) -> Iterator[str]:
    addresses = {int(address) for address in re.findall(rf" PEEK \( {_NUMBER} \)", words)}
    if not (addresses := {address for address in addresses if address < len(session.machine.ram)}):
        return
    for address, effects in _effects_of_keys(session, addresses).items():
        peeked = _or_its_variables(rf"PEEK \( #{address} \)", words)
        wanted = {int(number) for number in _compared(peeked, _NUMBER, words)}
        tested = [name for name, value in effects.items() if value in wanted]
        yield from tested or (effects if len(effects) <= KEYS_IN_A_ROW else ())


def _effects_of_keys(session: Session, addresses: set[int]) -> dict[int, dict[str, int]]:
    """Tries each key on a second machine. Gives what each puts in each address that follows the keys."""
    trial = Session(Plan(session.model.name, ram=session.machine.setup.ram))
    trial.type("0 GOTO0\nRUN\n")
    trial.run(0.5)
    at_rest = _peeks(trial, addresses)
    effects: dict[int, dict[str, int]] = {address: {} for address in addresses}
    keys = session.model.keys()
    for name in keycaps.on_the_keyboard(keys):
        if effects and name not in keys.stop:
            trial.press(name)
            held = _peeks(trial, addresses)
            trial.release(name)
            for address, value in _peeks(trial, set(effects)).items():
                if value != at_rest[address]:  # it is a clock or a count
                    del effects[address]
                elif held[address] != value:
                    effects[address][name] = held[address]
    return effects


def _peeks(computer: Computer, addresses: set[int]) -> dict[int, int]:
    computer.run(SCAN_TIME)
    return {address: computer.peek(address)[0] for address in addresses}
