"""The words of one row of a .ten source, as steps."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from basic.authoring.dialect import Dialect
from basic.authoring.findings import did_you_mean
from basic.authoring.outline import Kind, SourceError, Step, Word, compose, keyword, outside_brackets
from basic.authoring.ten.habits import refuse_habits
from basic.authoring.ten.rows import FORMAT_KEYWORDS, SUFFIXES

TAKE_LABELS = {b"GOTO", b"GOSUB", b"RESTORE", b"RESUME", b"RETURN", b"RUN", b"TRAP"}
COMPOUND = {b"+", b"-", b"*", b"/", b"^", b"\\", b"AND", b"OR", b"XOR", b"MOD"}  # each can come before an =
LOOSER = {b"<", b"=", b">", b"NOT", b"AND", b"OR", b"XOR", b"EQV", b"IMP"}  # than +
MOST_WORDS = 256  # in a statement


def steps_in(row: Iterable[Word], dialect: Dialect, version: int) -> list[Step]:
    words = (word for word in row if word.kind is not Kind.COMMENT)
    steps = [_step(statement, governed) for statement, governed in _statements(words)]
    for step in steps:
        _check_names(step, dialect, version)
    return [_assignment(step) for step in steps] if version > 1 else steps


def _statements(words: Iterable[Word]) -> Iterator[tuple[list[Word], bool]]:
    """Each one's words, and whether it comes straight after a THEN or an ELSE."""
    current: list[Word] = []
    governed = False
    for word in words:
        text = word.text if word.kind in (Kind.KEYWORD, Kind.SIGN) else b""
        if text == b"TO" and current and current[-1].text == b"GO":
            text, word = b"GOTO", keyword(b"GOTO", current.pop().place)
        if text in (b"THEN", b"GOTO") and current and current[0].text == b"IF":
            yield [*current, keyword(b"THEN", word.place)], governed
            current, governed = [word] if text == b"GOTO" else [], True
        elif text in (b":", b"ELSE"):
            if current:
                yield current, governed
            if text == b"ELSE":
                yield [word], False
            current, governed = [], text == b"ELSE"
        else:
            current.append(word)
    if current:
        yield current, governed


def _step(words: list[Word], governed: bool) -> Step:
    """The step, with its labels told from its names. A label may be spelt like a keyword."""
    first = words[0]
    if governed and len(words) == 1 and first.kind in (Kind.NAME, Kind.NUMBER):
        words = [keyword(b"GOTO", first.place), first]
    refuse_habits(words)
    if first.text == b"IF" and words[-1].text != b"THEN":
        raise SourceError(first.place, "this IF has no THEN")
    if len(words) > MOST_WORDS and first.text != b"DATA":
        raise SourceError(first.place, "this statement is too long for any line")
    if words[0].kind is Kind.NUMBER:
        raise SourceError(first.place, "a .ten source has labels, such as `again:`, in place of line numbers")
    start = next((at + 1 for at, word in enumerate(words) if _takes_labels(word)), len(words))
    if [word.text for word in words] != [b"RESUME", b"NEXT"]:
        words[start:] = [_as_label(word, words[start - 1]) for word in words[start:]]
    return Step(tuple(words[first.text == b"LET" and len(words) > 1 :]))


def _takes_labels(word: Word) -> bool:
    return word.kind is Kind.KEYWORD and word.text in TAKE_LABELS


def _as_label(word: Word, jump: Word) -> Word:
    is_plain = word.kind in (Kind.NAME, Kind.KEYWORD) and word.text[-1] not in SUFFIXES
    if is_plain and not (jump.text == b"RUN" and word.text == b"R"):
        return word._replace(kind=Kind.LABEL)
    if word.text in (b",", b"0") or (jump.text == b"RUN" and word.kind is not Kind.NUMBER):
        return word
    raise SourceError(
        word.place, f"{jump.text.decode()} needs a label here, since pack chooses the line numbers"
    )


def _check_names(step: Step, dialect: Dialect, version: int) -> None:
    """A name cannot be a statement. Nor can another follow it: the machine would read the two as one."""
    first = step.words[0]
    if first.kind is Kind.NAME and not any(word.text == b"=" for word in step.words):
        raise _not_a_statement(step, dialect, version)
    for left, right in pairwise(step.words):
        open_name = left.kind is Kind.NAME and left.text[-1] not in SUFFIXES
        if (open_name and right.kind in (Kind.NAME, Kind.NUMBER)) or left.kind is right.kind is Kind.NUMBER:
            if left is first:
                raise _not_a_statement(step, dialect, version)
            if lacking := next((word for word in (right, left) if word.text in COMPOUND), None):
                raise SourceError(lacking.place, f"{dialect.name} has no {lacking.text.decode()}")
            near = _near_keyword(right, dialect) or _near_keyword(left, dialect)
            raise SourceError(right.place, f"syntax error: an operator or a separator is missing here{near}")


def _not_a_statement(step: Step, dialect: Dialect, version: int) -> SourceError:
    first = step.words[0]
    if version == 1 and first.text.decode() in FORMAT_KEYWORDS:
        advice = " in version 1: begin the source with `ten 2`"
    elif foreign := dialect.advice_on(first.text.decode()):
        advice = f": {foreign}"
    else:
        advice = _near_keyword(first, dialect) or ", and a label has its row to itself" * (not step.words[1:])
    return SourceError(first.place, f"syntax error: {first.text.decode()} is not a statement{advice}")


def _near_keyword(word: Word, dialect: Dialect) -> str:
    is_long = word.kind is Kind.NAME and len(word.text) > 2
    return did_you_mean(word.text.decode(), dialect.syntax.keywords | FORMAT_KEYWORDS) if is_long else ""


def _assignment(step: Step) -> Step:
    """`a += b` as `a = a + (b)`. Any other step stays as it is."""
    words, depth = step.words, 0
    for at, (word, following) in enumerate(pairwise(words)):
        depth += (word.text == b"(") - (word.text == b")")
        if depth or word.kind is Kind.NAME or word.text == b")":
            continue
        if at and words[0].kind is Kind.NAME and word.text in COMPOUND and following.text == b"=":
            target, value = words[:at], words[at + 2 :]
            is_sum = word.text == b"+" and not any(each.text in LOOSER for each in outside_brackets(value))
            template = "{} = {} {} {}" if is_sum or len(value) == 1 else "{} = {} {} ( {} )"
            return Step(tuple(compose(template, following.place, target, target, [word], value)))
        break
    return step
