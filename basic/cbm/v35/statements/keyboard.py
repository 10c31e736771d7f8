"""GETKEY and JOY."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from basic.cbm.interpreter import CbmBasic
from basic.cbm.statements.keyboard import give_character
from basic.cbm.v35 import costs
from basic.cbm.v35.protocols import TedMachine
from basic.core.costs import Costs
from basic.core.tasks import Progress, Task
from basic.core.variables import Reference
from basic.core.words import Byte, Span, Vocabulary

words = Vocabulary[Costs]()

Port = Annotated[Byte, Span(1, 2)]


@dataclass
class Key(Task[CbmBasic]):
    target: Reference
    wants_key = True

    def step(self, basic: CbmBasic) -> Progress:
        while (key := basic.machine.get_key()) == 0:
            pass
        if key is None:
            return Progress.BLOCKED
        give_character(basic, self.target, key)
        return Progress.DONE


@words.rule(costs.GET)
def getkey_item(basic: CbmBasic, /, target: Reference) -> Key:
    basic.check_running()
    return Key(target)


@words.function("JOY", costs.JOY)
def joy(machine: TedMachine, /, port: Port) -> Byte:
    return machine.joystick(port)
