"""Prints an outline as a .ten source."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

from basic.authoring.outline import If, Item, Kind, Label, Step, Tangle, Word
from basic.authoring.ten.header import VERSION

Decoder = Callable[[bytes], str]

INDENT = "    "
WIDEST_ROW = 100
DATA_ITEMS = 16  # to a row

# Keywords that stand between or before operands. Any other that has a bracket after it is a function.
OPERATORS = {
    b"AND",
    b"OR",
    b"XOR",
    b"EQV",
    b"IMP",
    b"MOD",
    b"NOT",
    b"TO",
    b"STEP",
    b"THEN",
    b"WHILE",
    b"UNTIL",
}
VALUES = {b"TIME", b"CSRLIN", b"ERR", b"ERL", b"INKEY$"}
ASSIGNABLE = {b"MID$", b"VDP", b"BASE", b"KEY", b"STRIG"}
TIGHT_AFTER = {b"(", b"#", b"TAB(", b"SPC(", b"^", b"_", b"PRINT#", b"INPUT#"}
TIGHT_BEFORE = {b")", b",", b";", b"$", b"^"}


def pretty(items: list[Item], machine: str, ram: int | None, decode: Decoder) -> str:
    rows = list(_Printer(decode).rows(items, 1))
    header = [f"ten {VERSION} {machine}", *[f"ram: {ram}"] * (ram is not None)]
    return "\n".join([*header, *[""] * (rows[:1] != [""]), *rows, ""])


class _Printer:
    def __init__(self, decode: Decoder) -> None:
        self._decode = decode

    def rows(self, items: list[Item], least: int) -> Iterator[str]:
        """Loops are indented as they come in the text, which is usually how they run."""
        depth = least
        for item in items:
            if isinstance(item, Label):
                yield from ("", f"{item.name.decode().lower()}:")
            elif isinstance(item, If):
                yield from self._choice(item, depth)
            elif isinstance(item, Tangle):
                yield INDENT * depth + self._tangle(item)
            else:
                depth = max(depth - _loops_closed(item), least)
                yield from (INDENT * depth + self._step(step) for step in _in_rows(item))
                depth += item.keyword in (b"FOR", b"DO")

    def _choice(self, choice: If, depth: int) -> Iterator[str]:
        indent, head = INDENT * depth, self._step(choice.head)
        match choice.then, choice.otherwise:
            case [Step() as only], [] if only.words[0].kind is not Kind.COMMENT:
                if len(row := f"{indent}{head} {self._step(only)}") <= WIDEST_ROW:
                    yield row
                    return
        yield indent + head
        yield from self.rows(choice.then, depth + 1)
        while len(choice.otherwise) == 1 and isinstance(choice.otherwise[0], If):
            choice = choice.otherwise[0]
            yield f"{indent}ELSE {self._step(choice.head)}"
            yield from self.rows(choice.then, depth + 1)
        if choice.otherwise:
            yield f"{indent}ELSE"
            yield from self.rows(choice.otherwise, depth + 1)
        yield f"{indent}END IF"

    def _tangle(self, tangle: Tangle) -> str:
        steps = [step for step in tangle.steps if step.words[0].kind is not Kind.COMMENT]
        text = self._step(steps[0])
        for before, step in pairwise(steps):
            text += (" " if before.keyword in (b"IF", b"ELSE") else " : ") + self._step(step)
        return text

    def _step(self, step: Step) -> str:
        words = step.words
        spaces = ["", *(" " * _is_spaced(words, at) for at in range(1, len(words)))]
        return "".join(space + self._word(word) for space, word in zip(spaces, words, strict=True)).rstrip(
            " "
        )

    def _word(self, word: Word) -> str:
        if word.kind in (Kind.NAME, Kind.LABEL):
            return word.text.decode().lower()
        if word.kind is Kind.COMMENT:
            return f"' {self._decode(word.text).strip()}"
        return self._decode(word.text)


def _loops_closed(step: Step) -> int:
    if step.keyword == b"NEXT":
        return 1 + sum(word.text == b"," for word in step.words)
    return step.keyword == b"LOOP"


def _in_rows(step: Step) -> list[Step]:
    if step.keyword != b"DATA":
        return [step]
    first, *rest = step.words  # items, with a comma between each two
    return [Step((first, *rest[at : at + 2 * DATA_ITEMS - 1])) for at in range(0, len(rest), 2 * DATA_ITEMS)]


def _is_spaced(words: tuple[Word, ...], at: int) -> bool:
    left, right = words[at - 1], words[at]
    if words[0].text == b"REM":
        return at == 1
    if left.text in TIGHT_AFTER or (right.text in TIGHT_BEFORE and not (at == 1 and right.text == b",")):
        return False
    if left.text in (b"-", b"+") and not _ends_operand(words[: at - 1]):
        return False
    if words[0].text in (b"DEFINT", b"DEFSNG", b"DEFDBL", b"DEFSTR"):
        return b"-" not in (left.text, right.text)
    if right.text == b"(":
        is_function = left.kind is Kind.KEYWORD and left.text not in OPERATORS
        return not (
            left.kind is Kind.NAME
            or left.text == b"$"
            or (is_function and (at > 1 or left.text in ASSIGNABLE))
        )
    return True


def _ends_operand(words: tuple[Word, ...]) -> bool:
    return any(
        word.kind not in (Kind.KEYWORD, Kind.SIGN) or word.text in (b")", *VALUES) for word in words[-1:]
    )
