"""INPUT from the keyboard: a reply is read from the screen, and then assigned item by item."""

from __future__ import annotations

from dataclasses import dataclass

from basic.core.costs import Costs
from basic.core.interpreter import Interpreter
from basic.core.program import STAGE
from basic.core.tasks import Progress, Task
from basic.core.variables import Reference
from basic.core.words import Vocabulary
from basic.statements.data import COMMA, take_item

words = Vocabulary[Costs]()


@dataclass
class Reply(Task[Interpreter]):
    """The first line, or a further one for the `target` that it left without a value."""

    target: Reference | None = None
    wants_key = True
    breakable = False

    def step(self, basic: Interpreter) -> Progress:
        line = basic.read_reply()
        if line is None:
            return Progress.BLOCKED if basic.task is self else Progress.DONE
        start = basic.pointers.reply
        basic.ram[start - 1 : start + len(line) + 1] = b"," + line + b"\0"
        basic.reply = start - 1 if line or (self.target and not basic.empty_reply_ends_input) else None
        if basic.reply is None and not self.target:  # the rest of the statement is not even looked at
            basic.jump(basic.program.after_statement(basic.position % STAGE))
        elif self.target and (redo := input_item(basic, self.target)):
            basic.begin(redo)
        return Progress.DONE


@dataclass
class Redo(Task[Interpreter]):
    def step(self, basic: Interpreter) -> Progress:
        basic.print(basic.redo_message)
        basic.jump(basic.program.restart_of(basic.position % STAGE))
        return Progress.DONE


def ask(basic: Interpreter, question: bytes, target: Reference | None = None) -> Reply:
    basic.print(question)
    basic.machine.start_line(reply=True)
    return Reply(target)


@words.rule(lambda costs: costs.READ)
def input_item(basic: Interpreter, /, target: Reference) -> Task[Interpreter] | None:
    if basic.reply is None:  # an empty reply leaves every variable as it was
        return None
    if basic.ram[basic.reply] != COMMA:
        return ask(basic, basic.question(further=True), target)
    end = take_item(basic, target, basic.reply + 1, basic.reply_item)
    if end is None:
        basic.check_redo()
        return Redo()
    basic.reply = end
    return None


@words.rule()
def input_end(basic: Interpreter, /) -> None:
    if basic.reply is not None and basic.ram[basic.reply]:
        basic.ignore_extra()
