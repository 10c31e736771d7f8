"""The keyboard: the scan that turns presses into characters, the buffer they wait in, and the Stop key."""

from __future__ import annotations

from basic.core.memory import set_word, word
from emu.machines.machine import Machine
from emu.machines.msx import charset, layout
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.console import Console
from emu.machines.msx.firmware.hooks import H_CHGE, H_KEYC, H_KYEA, Hooks
from emu.machines.msx.firmware.sound import Sound
from emu.machines.msx.firmware.traps import KEY_TRAP, STOP_TRAP, Traps
from emu.machines.msx.firmware.workarea import (
    BASROM,
    CAPST,
    CLIKFL,
    CLIKSW,
    CNSDFG,
    CTRL_STOP,
    FNKFLG,
    FNKSTR,
    FUNCTION_KEY_SIZE,
    GETPNT,
    INTFLG,
    KANAST,
    KEYBUF,
    KEYBUF_END,
    NEWKEY,
    OLDKEY,
    PAUSE,
    PUTPNT,
    REPCNT,
    RET,
    is_shifted,
)
from emu.machines.msx.hardware.board import ALL_UP, CAPS_OFF, MOTOR_OFF, Board, key_place
from emu.machines.msx.hardware.slots import ROM_SIZE

# In scans.
_REPEAT_DELAY = 39
_REPEAT_PERIOD = 3


def _after(pointer: int) -> int:
    return KEYBUF if pointer + 1 == KEYBUF_END else pointer + 1 & 0xFFFF


class Keyboard:
    def __init__(
        self, machine: Machine, board: Board, console: Console, traps: Traps, sound: Sound, hooks: Hooks
    ) -> None:
        self.machine = machine
        self.ram = machine.ram
        self.clock = machine.clock
        self.board = board
        self.matrix = board.matrix
        self.console = console
        self.traps = traps
        self.sound = sound
        self.hooks = hooks
        self.paused = False  # by the Stop key, until it is pressed again

    # The Stop key

    def check_stop(self) -> bool:
        """ISCNTC. True if Ctrl-Stop is to break into the program."""
        ram = self.ram
        if ram[BASROM] or not ram[INTFLG]:
            return False
        flag, ram[INTFLG] = ram[INTFLG], 0
        paused = flag == PAUSE and not self.paused
        if paused != self.paused:
            self.paused = paused
            self.console.show_cursor(paused)
        if flag != CTRL_STOP:
            return False
        self.empty_buffer()
        if self.traps.stop_is_trapped():
            self.traps.signal(STOP_TRAP)
            return False
        self.sound.reset()
        return True

    def stops_tape(self) -> bool:
        """TAPION with nothing to hear. Keys are lost meanwhile. True if Ctrl-Stop has ended it."""
        self.machine.typed.clear()
        self.empty_buffer()
        stopped = self.break_is_down() or self.ram[INTFLG] == CTRL_STOP
        self.ram[INTFLG] = 0
        self.board.set_output(MOTOR_OFF, stopped)
        return stopped

    def break_is_down(self) -> bool:
        """BREAKX"""
        if not (self.board.is_down("ctrl") and self.board.is_down("stop")):
            return False
        self.empty_buffer()
        row, bit = key_place("stop")
        self.ram[OLDKEY + row] &= ~bit  # so that the scan does not report it again
        self.ram[REPCNT] = _REPEAT_DELAY
        return True

    # The buffer

    @property
    def has_key(self) -> bool:
        return self.ram[GETPNT] != self.ram[PUTPNT]

    def sense(self) -> bool:
        """CHSNS"""
        self.machine.catch_up()
        if self.ram[CNSDFG]:
            self.console.follow_shift()
        return self.has_key

    def get_key(self) -> int | None:
        self.machine.polls += 1
        return self.wait_for_key() if self.sense() else None

    def wait_for_key(self) -> int | None:
        """CHGET. Until there is a key it shows the cursor."""
        if self.ram[H_CHGE] != RET and not self.console.waiting and (result := self.hooks.call(H_CHGE)).skips:
            return result.a
        if self.sense():
            return self._take()
        self.console.show_cursor(True)
        return None

    def _take(self) -> int:
        ram = self.ram
        self.console.show_cursor(False)
        if ram[INTFLG] == PAUSE:
            ram[INTFLG] = 0
        pointer = word(ram, GETPNT)
        key = ram[pointer]
        set_word(ram, GETPNT, _after(pointer))
        self.fill_buffer()
        self.clock.now += costs.KEY_TAKEN
        return key

    def empty_buffer(self) -> None:
        """KILBUF"""
        self.machine.catch_up()
        set_word(self.ram, GETPNT, word(self.ram, PUTPNT))
        self.fill_buffer()

    def fill_buffer(self) -> None:
        typed = self.machine.typed
        while typed and self._store(typed[0]):
            del typed[0]

    def _store(self, code: int) -> bool:
        pointer = word(self.ram, PUTPNT)
        if _after(pointer) & 0xFF == self.ram[GETPNT]:
            return False
        if pointer >= ROM_SIZE:  # a program can point it anywhere
            self.machine.basic.store(pointer, code)
        set_word(self.ram, PUTPNT, _after(pointer))
        return True

    # The scan

    def scan(self, time: int) -> None:
        """Held keys repeat by being forgotten, and only while the buffer is empty."""
        ram = self.ram
        ram[CLIKFL] = 0
        ram[NEWKEY:KEYBUF] = self.matrix
        if ram[OLDKEY:NEWKEY] != self.matrix:
            ram[REPCNT] = _REPEAT_DELAY
            self._decode_presses()
        if self.machine.repeats_owed is not None:
            ram[REPCNT], self.machine.repeats_owed = 1 if self.machine.repeats_owed else _REPEAT_DELAY, 0
        if not self.has_key:
            ram[REPCNT] = ram[REPCNT] - 1 & 0xFF
            if not ram[REPCNT]:
                ram[REPCNT] = _REPEAT_PERIOD
                ram[OLDKEY:NEWKEY] = ALL_UP
                self._decode_presses()
        if ram[CLIKFL]:
            self.sound.click(time)

    def _decode_presses(self) -> None:
        pressed = int.from_bytes(self.ram[OLDKEY:NEWKEY], "little") & ~int.from_bytes(self.matrix, "little")
        self.ram[OLDKEY:NEWKEY] = self.matrix
        while pressed:
            lowest = pressed & -pressed
            self._decode(lowest.bit_length() - 1)
            pressed ^= lowest

    def _decode(self, number: int) -> None:
        """The hooks have the key's number in A and C, and can give another."""
        for hook in H_KEYC, H_KYEA:
            if hook == H_KEYC or number >= layout.CHARACTER_KEYS:
                result = self.hooks.call(hook, a=number, bc=number)
                number = result.bc & 0xFF if hook == H_KEYC else result.a
                if result.skips or number >= len(layout.NAMES):
                    return
        key = layout.NAMES[number]
        if key == "dead":
            self.ram[KANAST] = 1 + is_shifted(self.ram) + 2 * self.board.is_down("code")
            self._click()
        elif number < layout.CHARACTER_KEYS:
            self._character_key(number)
        elif key in layout.FIXED_CODES:
            self._emit(layout.FIXED_CODES[key])
        elif key in layout.FUNCTION_KEYS:
            self._function_key(
                layout.FUNCTION_KEYS.index(key) + len(layout.FUNCTION_KEYS) * is_shifted(self.ram)
            )
        elif key == "home":
            self._emit(layout.CLS if is_shifted(self.ram) else layout.HOME)
        elif key == "caps":
            self.ram[CAPST] ^= 0xFF
            self.board.set_output(CAPS_OFF, not self.ram[CAPST])
        elif key == "stop":
            self._stop_key()

    def _character_key(self, number: int) -> None:
        """Ctrl overrides Graph, and Graph overrides Code."""
        modifiers: tuple[str, ...] = ("shift",) if is_shifted(self.ram) else ()
        if self.board.is_down("ctrl"):
            if (code := ord(layout.LEGENDS[modifiers][number])) >= ord("@"):
                self._emit(code & 0x1F)
            return
        modifiers += tuple(filter(self.board.is_down, ("graph", "code")))[:1]
        character = layout.LEGENDS[modifiers][number]
        if character == " ":
            return
        if self.ram[CAPST]:
            character = layout.capital(character)
        if self.ram[KANAST]:
            character = layout.accented(character, self.ram[KANAST])
        self._emit(*charset.encode(character))

    def _function_key(self, index: int) -> None:
        if self.ram[FNKFLG + index] and self.traps.program_is_running():
            self.traps.signal(KEY_TRAP + index)
        else:
            start = FNKSTR + index * FUNCTION_KEY_SIZE
            self._emit(*self.ram[start:].partition(b"\0")[0])

    def _stop_key(self) -> None:
        if self.board.is_down("ctrl"):
            self.ram[INTFLG] = CTRL_STOP
            self._emit(CTRL_STOP)
        else:
            self.ram[INTFLG] = PAUSE
            self._click()

    def _emit(self, *codes: int) -> None:
        for code in codes:
            self.ram[KANAST] = 0
            if self._store(code):
                self._click()

    def _click(self) -> None:
        if self.ram[CLIKSW]:
            self.ram[CLIKFL] = 0x0F
