"""WHILE and WEND, in the statements that the dialect has."""

from __future__ import annotations

from itertools import count

from basic.authoring.dialect import Dialect
from basic.authoring.outline import DEEPEST, If, Item, Label, SourceError, Step, jump_to, step_of, walk

JUMPS = {b"GOTO", b"ON", b"RESUME", b"DO", b"LOOP", b"EXIT"}  # these could leave a DO open, or close it


class WhileLoops:
    def __init__(self, dialect: Dialect, mistakes: list[SourceError]) -> None:
        self._has_do = "DO" in dialect.syntax.keywords
        self._mistakes = mistakes
        self._serials = count()

    def rewritten(self, items: list[Item]) -> list[Item]:
        """A WHILE and its WEND must be in the same branch of any IF."""
        heads: list[Step] = []
        bodies: list[list[Item]] = [[]]
        for item in items:
            if isinstance(item, If):
                bodies[-1].append(If(item.head, self.rewritten(item.then), self.rewritten(item.otherwise)))
            elif not isinstance(item, Step) or item.keyword not in (b"WHILE", b"WEND"):
                bodies[-1].append(item)
            elif item.keyword == b"WHILE" and len(heads) >= DEEPEST:
                raise SourceError(item.place, f"WHILE loops can only go {DEEPEST} deep")
            elif item.keyword == b"WHILE":
                heads.append(item)
                bodies.append([])
            elif not heads or item.words[1:]:
                problem = "syntax error: nothing can follow WEND" if heads else "this WEND has no WHILE"
                self._mistakes.append(SourceError(item.place, problem))
            else:
                loop = self._loop(heads.pop(), bodies.pop(), item)
                bodies[-1] += loop
        self._mistakes += [SourceError(head.place, "this WHILE has no WEND") for head in heads]
        return [item for body in bodies for item in body]

    def _loop(self, head: Step, body: list[Item], end: Step) -> list[Item]:
        """DO needs no label, and so no new line. With GOTO, the program may jump in and out."""
        if self._has_do and all(isinstance(item, Step) and item.keyword not in JUMPS for item in walk(body)):
            return [step_of("DO {}", head.place, head.words), *body, step_of("LOOP", end.place)]
        top = Label(b"WHILE %d" % next(self._serials), head.place)
        again = jump_to(top._replace(place=end.place))
        return [top, If(step_of("IF {} THEN", head.place, head.words[1:]), [*body, again])]
