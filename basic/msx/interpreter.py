"""MSX-BASIC's interpreter: how it stops and fails, and what its variables and its stack may take."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, ClassVar

from basic.compiler.compiler import Compiler
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.interpreter import Interpreter
from basic.core.memory import set_word
from basic.core.program import DIRECT, END_MARK, STAGE
from basic.core.protocols import Machine
from basic.core.tasks import Progress, Task
from basic.core.variables import Reference
from basic.core.words import Type, Vocabulary
from basic.msx import costs, direct, errors, hooks, startup, value_costs
from basic.msx import workarea as area
from basic.msx.channels import Channels
from basic.msx.files.devices import Devices
from basic.msx.flow import MsxFlow
from basic.msx.memory import POINTERS, MsxHeap, MsxLayout, convert
from basic.msx.numbers import bcd, maths
from basic.msx.numbers.arithmetic import Arithmetic
from basic.msx.numbers.bcd import Number
from basic.msx.numbers.text import read_number
from basic.msx.operators import MsxOperators
from basic.msx.program import MsxProgram
from basic.msx.protocols import Firmware
from basic.msx.resuming import note_error
from basic.msx.stack import STACK_MARGIN, MsxStack
from basic.msx.syntax import MsxSyntax
from basic.statements import data

LETTERS = 26
FRAMES_A_SECOND = 50
# What `mode` reads
MODE_VARIABLES = frozenset(
    [*range(area.DEFTBL, area.DEFTBL + LETTERS), area.TRCFLG, *hooks.ADDRESSES.values()]
)

STACK_IN_USE = 14  # while FRE looks
TABLE_MARGIN = 133  # and above the variables

BELL = b"\x07"
SIZES = {kind.value: kind for kind in Type}
SUFFIXES = {"%": Type.INTEGER, "$": Type.STRING, "!": Type.SINGLE, "#": Type.DOUBLE}


@dataclass
class RunOff(Task["MsxBasic"]):
    """Unlike END, the end of the program or of a direct statement leaves the files open."""

    breakable = False

    def step(self, basic: MsxBasic) -> Progress:
        basic.remember_position()
        basic.ready()
        return Progress.DONE


@dataclass
class TapeWait(Task["MsxBasic"]):
    """For a file that the tape lacks. Ctrl-Stop is an error, so ON ERROR sees it and ON STOP does not."""

    wants_key = True
    breakable = False

    def step(self, basic: MsxBasic) -> Progress:
        if basic.keyboard.stops_tape():
            raise BasicError(errors.DEVICE_IO_ERROR)
        return Progress.BLOCKED


class MsxBasic(Interpreter):
    syntax: ClassVar[MsxSyntax] = MsxSyntax()
    costs: ClassVar[Costs] = costs
    pointers = POINTERS
    reply_item = data.ITEM_WITH_COLONS
    redo_message = b"?Redo from start\r\n"
    extra_message = b"?Extra ignored\r\n"
    parameters_are_global = False
    empty_reply_ends_input = True

    program: MsxProgram
    stack: MsxStack
    code: Compiler

    def __init__(
        self, machine: Machine, firmware: Firmware, words: Vocabulary[Any], disk_basic: bool
    ) -> None:
        super().__init__(machine, MsxProgram(machine.ram, self.syntax, self.pointers), MsxLayout())
        self.console, self.editor, self.keyboard = firmware.console, firmware.editor, firmware.keyboard
        self.video, self.screen, self.graphics = firmware.video, firmware.screen, firmware.graphics
        self.sound, self.music, self.joysticks = firmware.sound, firmware.music, firmware.joysticks
        self.traps, self.drive = firmware.traps, firmware.drive
        self.ports, self.processor, self.hooks = firmware.ports, firmware.processor, firmware.hooks
        self.arithmetic = Arithmetic(self.clock)
        self.code = Compiler(self, words, MsxOperators(self.arithmetic), MsxFlow(self.program, self.hooks))
        self.stack = MsxStack(self.ram, self.clock, self.variables, self.arithmetic)
        self.heap = MsxHeap(self.ram, self.clock, costs, self.pointers, self.variables)
        self.devices = Devices(self, firmware.drive)
        self.channels = Channels(self, self.devices, firmware.graphics, firmware.printer)
        self._memory_top = startup.DISK_BASIC_TOP if disk_basic else area.WORK_AREA
        self.traps_wait = False  # one more statement runs before any trap is taken
        self.start()

    def start(self) -> None:
        """At power-on or a reset."""
        startup.lay_out(self.ram, self.channels, self._memory_top)
        self.install(END_MARK)
        self.console.write(b"Tenliner MSX-BASIC 1.0\r\n%d Bytes free\r\n" % self.free_memory())
        self.ready()

    # Direct mode, and text in and out

    def ready(self) -> None:
        self._leave_program()
        self._say_ok()

    def _say_ok(self) -> None:
        hooks.call(self.hooks, "READ")
        self.console.write(b"Ok\r\n")
        self.prompt()

    def _leave_program(self) -> None:
        self.listener.ending()
        self.channels.select(None)
        self.screen.to_text()
        if self.ram[area.TTYPOS]:
            self.console.write(b"\r\n")

    def prompt(self) -> None:
        hooks.call(self.hooks, "MAIN")
        direct.offer_number(self)
        super().prompt()

    def enter(self, typed: bytes) -> None:
        if self.editor.abandoned:
            self.ram[area.AUTFLG] = 0
        direct.enter(self, self.hooks, typed)

    def has_slow_interval(self) -> bool:
        return (
            self.traps.is_on(self.traps.numbers["INTERVAL"][0]) and self.word(area.INTVAL) >= FRAMES_A_SECOND
        )

    def read_reply(self) -> bytes | None:
        line = self.machine.read_line()
        if line is None:
            return None
        self.listener.printed(b"\r\n")
        if self.editor.abandoned:
            self.halt(broken=True)
            return None
        return line

    def print(self, text: bytes) -> None:
        self.channels.write(text)

    def flush_files(self) -> None:
        self.channels.flush()

    # Stopping

    def halt(self, broken: bool) -> None:
        self.remember_position()
        if broken:
            self._announce("Break")
        else:
            self.ram[area.ONEFLG] = 0
            self.channels.close_all()
            self.ready()

    def remember_position(self) -> None:
        super().remember_position()
        if self.line_number != DIRECT:
            set_word(self.ram, area.OLDLIN, self.line_number)

    def break_in(self) -> None:
        in_expression = self.task is not None and self.task.wants_key
        super().break_in()
        if in_expression:  # INPUT$ does not tell the BIOS where the program had got to
            set_word(self.ram, area.OLDTXT, 0)

    def run_off(self) -> None:
        if self.ram[area.ONEFLG] and self.line_number != DIRECT:
            raise BasicError(errors.NO_RESUME)
        hooks.call(self.hooks, "PRGE")
        self.begin(RunOff())

    def fail(self, fault: Fault | int) -> None:
        if fault == errors.SILENT_TAPE:
            self.begin(TapeWait())
            return
        _, _, _, in_de, _ = self.hooks.call(hooks.ADDRESSES["ERRO"], de=errors.number_of(fault))
        ram, number = self.ram, in_de & 0xFF
        self.channels.select(None)
        if fault is Fault.OUT_OF_MEMORY:
            self.stack.clear()
        note_error(self, self.syntax, number)
        self.clock.now += costs.ERROR
        if self.word(area.ONELIN) and not ram[area.ONEFLG]:
            ram[area.ONEFLG] = 0xFF
            self.jump(self.word(area.ONELIN) - 1)
        else:
            ram[area.ONEFLG] = 0
            hooks.call(self.hooks, "STKE FINP ERRP ERRF")
            self.give_up(errors.message(number, has_disk=self.disk is not None))

    def give_up(self, reason: str) -> None:
        self.ram[area.AUTFLG] = 0
        position = self.current if self.failed_at is None else self.failed_at
        self.listener.failed(self._announce(reason), position)

    def _announce(self, message: str) -> str:
        if self.line_number != DIRECT:
            message += f" in {self.line_number}"
        self._leave_program()
        self.console.write(BELL + message.encode() + b"\r\n")
        self._say_ok()
        return message

    # Between two statements

    def check_events(self) -> bool:
        ram, keyboard = self.ram, self.keyboard
        if (ram[area.INTFLG] or keyboard.paused) and (self.task is None or self.task.breakable):
            if keyboard.check_stop():
                self.break_in()
            if keyboard.paused:
                return True
        if self.task:
            return False
        waiting, self.traps_wait = self.traps_wait, False
        if ram[area.ONGSBF]:
            if not waiting:
                self._take_trap()
            if ram[area.ONGSBF]:
                self.clock.end_slice()
        return False

    def _take_trap(self) -> None:
        """Not in an error handler, in the middle of a statement, or in direct mode."""
        if self.ram[area.ONEFLG] or self.position >= STAGE or self.line_number == DIRECT:
            return
        if (trap := self.traps.take()) is not None:
            self.clock.now += costs.TRAP
            self.stack.push_call(self.position, trap)
            self.position = self.traps.line(trap) - 1

    # Variables

    def clear(self) -> None:
        hooks.call(self.hooks, "RUNC CLEA LOPD STKE FINP")
        super().clear()
        ram = self.ram
        self.machine.catch_up()
        self.traps.clear()
        ram[area.DEFTBL : area.DEFTBL + LETTERS] = bytes([Type.DOUBLE.value]) * LETTERS
        ram[area.RNDX : area.RNDX + len(maths.FIRST_SEED)] = maths.FIRST_SEED
        ram[area.ONEFLG] = 0
        set_word(ram, area.ONELIN, 0)
        self.channels.close_all()
        self.clock.end_slice()

    def mode(self) -> Hashable:
        ram = self.ram
        return bytes(ram[area.DEFTBL : area.DEFTBL + LETTERS] + ram[hooks.FIRST_BYTES]), ram[area.TRCFLG]

    def type_of(self, letters: str, suffix: str) -> Type:
        if suffix:
            return SUFFIXES[suffix]
        return SIZES.get(self.ram[area.DEFTBL + ord(letters[0]) - ord("A")], Type.DOUBLE)

    def convert(self, number: Number, kind: Type) -> Number:
        return convert(number, kind)

    def read_number(self, text: bytes, at: int) -> tuple[Number, int]:
        number, size, end = read_number(text, at)
        digit = costs.READ_RADIX_DIGIT if text.startswith(b"&", at) else costs.READ_DIGIT
        self.clock.now += costs.READ_FLOAT * (size != bcd.INTEGER) + digit * (end - at)
        return number, end

    def assign(self, target: Reference, value: Any) -> None:
        if type(value) is int and target.name.type is not Type.INTEGER:
            self.clock.now += costs.TO_DOUBLE + value_costs.TO_FLOAT[value]
        super().assign(target, value)

    def bad_data(self, position: int) -> Fault:
        hooks.call(self.hooks, "TRMN")
        self.error_position = position
        return Fault.SYNTAX

    def free_memory(self) -> int:
        return self.word(area.STKTOP) - self.stack.depth - self.variables.end - STACK_IN_USE

    def program_limit(self) -> int:
        return self.word(area.STKTOP) - STACK_MARGIN

    def make_room(self, strend: int) -> None:
        if strend + self.stack.depth > self.word(area.STKTOP) - TABLE_MARGIN:
            raise BasicError(Fault.OUT_OF_MEMORY)
