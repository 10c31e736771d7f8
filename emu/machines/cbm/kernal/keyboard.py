"""The KERNAL's scan of the keys, and the buffer that it fills."""

from __future__ import annotations

from basic.core.memory import set_word, word
from emu.machines.cbm.hardware import Hardware
from emu.machines.cbm.kernal.edition import FLAG, SECOND_FLAG, Edition
from emu.machines.cbm.layout import COMMODORE, NO_KEY, NOTHING, SHIFT
from emu.machines.machine import Machine

BUFFER_SIZE = 10
FIRST_DELAY, REPEAT_DELAY = 16, 4  # in scans

_ALWAYS_REPEAT = b"\x11\x14\x1d\x20"  # the cursor keys, delete and space, shifted or not


class Keyboard:
    def __init__(self, machine: Machine, hardware: Hardware, kernal: Edition) -> None:
        self.machine = machine
        self.hardware = hardware
        self.ram = machine.ram
        self.clock = machine.clock
        self.typed = machine.typed
        self.area, self.costs, self.layout = kernal.area, kernal.costs, kernal.layout
        self._stop_down = kernal.stop_down
        self._decoder, self._tables = kernal.entries["DECODE_KEY"], kernal.key_tables
        self.active = False  # something is down, or was at the last scan

    def reset(self) -> None:
        ram, area = self.ram, self.area
        ram[area.mode], ram[area.kount] = 0, REPEAT_DELAY
        ram[area.xmax] = ram[area.delay] = BUFFER_SIZE

    # The scan

    def check_stop(self) -> None:
        if (line := self.hardware.stop_line()) is not None:
            self.ram[self.area.stkey] = line

    @property
    def stop_is_down(self) -> bool:
        return self.ram[self.area.stkey] == self._stop_down

    def scan(self, times: int = 1) -> None:
        ram, area, down = self.ram, self.area, self.hardware.scan_keys()
        self.active = bool(down)
        if not down:
            ram[area.shflag] = 0
            ram[area.sfdx] = ram[area.lstx] = NO_KEY
            self._note_modifiers(times)
            return
        numbers, bits = [number for number in range(NO_KEY + 1) if down >> number & 1], self.layout.modifiers
        ram[area.shflag] = sum({bits[number] for number in numbers})
        ram[area.sfdx] = max((number for number in numbers if not bits[number]), default=NO_KEY)
        for _ in range(times):
            self.clock.now += self.costs.KEY_SCAN
            if not self.awaits_decoder:
                self.decode(ram[area.sfdx], ram[area.shflag])

    @property
    def awaits_decoder(self) -> bool:
        """Whether the scan has found a key, and left it to the program's own code at KEYLOG."""
        return self.active and word(self.ram, self.area.keylog) != self._decoder

    def decode(self, number: int, modifiers: int) -> None:
        ram, area, tables = self.ram, self.area, self.layout.tables
        if modifiers == SHIFT | COMMODORE:
            if not ram[area.mode] & FLAG and self._may_change_set():
                self.hardware.select_set(not self.hardware.lower_case)
            modifiers = 0
        table = min(modifiers, len(tables) - 1)
        set_word(ram, area.keytab, self._tables[table])
        self.take_in(number, tables[table][number])

    def take_in(self, number: int, code: int) -> None:
        """Put this key's code in the buffer, if it has just gone down or is due to repeat."""
        ram, area = self.ram, self.area
        if number != ram[area.lstx]:
            ram[area.delay] = FIRST_DELAY
        elif not self._repeats(code):
            return
        self._note_modifiers(1)
        ram[area.lstx] = number
        if code != NOTHING:
            self._accept(code)

    def _note_modifiers(self, scans: int) -> None:
        self.ram[self.area.lstshf] = self.ram[self.area.shflag]

    def _may_change_set(self) -> bool:
        """Once for each time that the two keys go down."""
        fresh = self.ram[self.area.lstshf] != SHIFT | COMMODORE
        self._note_modifiers(1)
        return fresh

    def _repeats(self, code: int) -> bool:
        """Whether a key that is still down counts again at this scan."""
        ram, area = self.ram, self.area
        if not ram[area.rptflg] & FLAG:
            if ram[area.rptflg] & SECOND_FLAG:
                return False
            if code & 0x7F not in _ALWAYS_REPEAT:
                return code == NOTHING
        if (owed := self.machine.repeats_owed) is not None:
            self.machine.repeats_owed = 0
            return bool(owed) and not ram[area.ndx]
        if ram[area.delay]:
            ram[area.delay] -= 1
            if ram[area.delay]:
                return False
        ram[area.kount] = ram[area.kount] - 1 & 0xFF
        if ram[area.kount]:
            return False
        ram[area.kount] = REPEAT_DELAY
        return not ram[area.ndx]  # so that repeats do not pile up

    def _accept(self, code: int) -> None:
        ram, area = self.ram, self.area
        if ram[area.ndx] < ram[area.xmax]:
            ram[area.keyd + ram[area.ndx]] = code
            ram[area.ndx] += 1

    # The buffer

    @property
    def has_key(self) -> bool:
        return bool(self.ram[self.area.ndx])

    def take(self) -> int | None:
        """The next character that has been typed."""
        ram, area = self.ram, self.area
        if not (count := ram[area.ndx]):
            return None
        start = area.keyd
        code = ram[start]
        ram[start : start + count] = ram[start + 1 : start + count + 1]
        ram[area.ndx] = count - 1
        self.top_up()
        self.clock.now += self.costs.KEY_TAKEN
        return code

    def stuff(self, codes: bytes | bytearray) -> None:
        """Replace what the buffer holds."""
        start = self.area.keyd
        self.ram[start : start + len(codes)] = codes
        self.ram[self.area.ndx] = len(codes)

    def top_up(self) -> None:
        """Refill an empty buffer from the keystrokes that are queued outside the machine."""
        if self.typed and not self.ram[self.area.ndx]:
            self.stuff(self.typed[:BUFFER_SIZE])
            del self.typed[:BUFFER_SIZE]

    def flush(self) -> None:
        self.ram[self.area.ndx] = 0
        self.top_up()
