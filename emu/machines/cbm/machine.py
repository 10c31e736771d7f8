"""What the Commodores have in common: BASIC, the KERNAL and the processor, wired to a machine's hardware."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from basic.core.memory import set_word, word
from basic.core.tasks import Progress
from emu.chips.mos6502 import Registers
from emu.machines.cbm import petscii, unicode_text
from emu.machines.cbm.hardware import ROM, Hardware
from emu.machines.cbm.hooked_channels import HookedChannels
from emu.machines.cbm.hooks import Hooks
from emu.machines.cbm.kernal import rom
from emu.machines.cbm.kernal.console import Console
from emu.machines.cbm.kernal.devices import KEYBOARD, SCREEN
from emu.machines.cbm.kernal.edition import Edition
from emu.machines.cbm.kernal.editor import Editor
from emu.machines.cbm.kernal.interrupts import Interrupts
from emu.machines.cbm.kernal.keyboard import Keyboard
from emu.machines.cbm.kernal.screen import Screen
from emu.machines.cbm.memory import Memory
from emu.machines.cbm.processor import Job, Processor
from emu.machines.cbm.vectors import Vectors
from emu.machines.charset import Charset
from emu.machines.machine import Machine, Setup

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from basic.cbm.interpreter import CbmBasic
    from emu.machines.picture import Picture
    from emu.machines.speaker import Synthesiser


class Commodore(Machine):
    charset = Charset(petscii.encode_keys, partial(petscii.decode, lower_case=False), petscii.GLYPHS[False])
    kernal: ClassVar[Edition]
    unprinted: ClassVar[re.Pattern[bytes]] = re.compile(rb"[\x00-\x1f\x80-\x9f]")

    basic: CbmBasic
    hardware: Hardware

    # `build_firmware` makes these.
    keyboard: Keyboard
    screen: Screen
    console: Console
    interrupts: Interrupts

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.area = self.kernal.area
        self.hardware = self.build_hardware()
        self.frame_time = self.hardware.frame_time
        self.rom = self.hardware.rom
        rom.place(self.rom, rom.tables(self.kernal))
        self._basic_map = self.hardware.basic_map
        self.build_firmware()
        self.editor = Editor(self.console, self.keyboard, self.kernal)
        self.memory = Memory(self, self.hardware, self.interrupts)
        self.processor = Processor(self.memory, self.serve, self.recover)
        self.hooks = Hooks(self.processor)
        self.channels = HookedChannels(self, self.editor, self.kernal, self.hooks)
        self.vectors = Vectors(self.hooks, self.processor)
        self.hardware.reset()
        self.interrupts.resume(0)
        self.reset_firmware()
        self.basic = self.vectors.basic = self.build_basic()
        self.hardware.expose = self.basic.on_show.expose
        rom.place(self.rom, {self.kernal.keyword_table: rom.keywords(self.basic.syntax.table.values())})
        self.basic.cold_start()

    @abstractmethod
    def build_hardware(self) -> Hardware: ...

    @abstractmethod
    def build_firmware(self) -> None: ...

    @abstractmethod
    def build_basic(self) -> CbmBasic: ...

    @abstractmethod
    def serve(self, cpu: Registers) -> bool:
        """Do what the ROM at `cpu.pc` does. False if it must wait for a key."""

    def restored(self) -> None:
        self.hardware.restored()
        self.hooks.refresh()

    # Setting up

    def reset_firmware(self) -> None:
        """All but BASIC's own start. The program's text stays in memory."""
        self.reset_memory()
        self.restore_vectors(self.kernal.vectors)
        self.reset_basic_area()
        self.reset_editor()
        self.keyboard.check_stop()
        self.keyboard.scan()

    def reset_chips(self) -> None:
        """IOINIT"""
        self.interrupts.hand_to_processor()
        self.advance_sound(self.clock.time)
        self.hardware.reset()
        self.interrupts.look_ahead()

    @abstractmethod
    def reset_memory(self) -> None:
        """RAMTAS"""

    def reset_basic_area(self) -> None:
        """What BASIC leaves in low memory for machine code."""
        self.restore_vectors(self.kernal.basic_vectors)

    def reset_editor(self) -> None:
        """CINT"""
        self.ram[self.area.dfltn], self.ram[self.area.dflto] = KEYBOARD, SCREEN
        self.restore_vectors(self.kernal.editor_vectors)
        self.keyboard.reset()
        self.screen.reset()

    def restore_vectors(self, vectors: Mapping[int, str]) -> None:
        for vector, name in vectors.items():
            set_word(self.ram, vector, self.kernal.entries[name])
        self.hooks.refresh()

    def recover(self) -> None:
        """Make the machine fit for BASIC after code that could not be run."""
        self.editor.stop_waiting()
        self.restore_vectors(self.kernal.all_vectors)
        if not self.interrupts.ordinary:
            self.interrupts.restore_source()
            self.interrupts.look_ahead()
            self.clock.end_slice()

    # Running

    def execute(self) -> bool:
        if not self.interrupts.ordinary:
            return self.processor.execute(self.run_basic)
        waiting = self.run_basic()
        if self.interrupts.ordinary:
            return waiting
        self.processor.go_back_for_request()
        return False

    def run_basic(self) -> bool:
        return self.vectors.run_basic() if self.hooks.moved else self.basic.run()

    def catch_up(self) -> None:
        if self.clock.time >= self.interrupts.due:
            self.interrupts.catch_up()
        if self.typed:
            self.keyboard.top_up()

    def serve_interrupts(self, time: int) -> None:
        if self.interrupts.ordinary and time >= self.interrupts.due:
            self.interrupts.serve(time)

    def next_deadline(self) -> int | None:
        return self.interrupts.next_deadline() if self.interrupts.ordinary else self.interrupts.look_ahead()

    def start_code(self, address: int) -> None:
        self.processor.start_call(address)

    def run_code(self) -> Progress:
        self.polls += 1
        return self.processor.run_call()

    # Memory

    def peek(self, address: int) -> int:
        if kind := self._basic_map[address]:
            return self.peek_mapped(address, kind)
        self.basic.expose(address, 1)
        return self.ram[address]

    def peek_mapped(self, address: int, kind: int) -> int:
        self.polls += kind != ROM
        return self.memory.read(address, kind)

    def poke(self, address: int, value: int) -> None:
        if kind := self._basic_map[address]:
            self.poke_mapped(address, value, kind)
        else:
            self.basic.store(address, value)

    def poke_mapped(self, address: int, value: int, kind: int) -> None:
        self.memory.write(address, value, kind)

    def next_change(self, address: int) -> int:
        return self.memory.next_change(address)

    def inspect(self, address: int, count: int) -> bytes:
        return self.memory.inspect(address, count, self.peek_sees_rom())

    def peek_sees_rom(self) -> bool:
        return True

    def memory_bounds(self) -> tuple[int, int]:
        return word(self.ram, self.area.memstr), word(self.ram, self.area.msiz)

    # The clock

    def read_time(self) -> int:
        self.polls += 1
        self.catch_up()
        return int.from_bytes(self.ram[self.area.time : self.area.time + 3], "big")

    def set_time(self, jiffies: int) -> None:
        self.catch_up()
        self.ram[self.area.time : self.area.time + 3] = (jiffies & 0xFFFFFF).to_bytes(3, "big")

    def read_timers(self) -> bytes:
        return bytes(map(self.peek, self.kernal.timers))

    # The screen editor

    def write(self, text: bytes) -> None:
        if "CHROUT" in self.hooks.live:
            self.channels.write(text, own=True)
        else:
            self.show(text)

    def show(self, text: bytes) -> None:
        if self.editor.waiting:
            self.editor.stop_waiting()
        self.console.write(text)

    @property
    def column(self) -> int:
        return self.ram[self.area.pntr]

    def plot(self, column: int, row: int) -> None:
        self.screen.plot(column, row)

    def start_line(self, reply: bool) -> None:
        """What stands before the cursor is left out, whether or not it is a `reply`."""
        if self.processor.job is not Job.BASIC:  # BASIC was sent to its prompt from outside
            self.processor.abandon()
        self.editor.start()

    def read_line(self) -> bytes | None:
        self.catch_up()
        return self.channels.read_line() if "CHRIN" in self.hooks.live else self.editor.read_line()

    # The keyboard

    def switch(self, key: str, down: bool) -> None:
        self.hardware.switch(key, down)
        self.keyboard.active = True
        self.clock.end_slice()

    @property
    def joysticks_read(self) -> int:
        return self.hardware.joysticks_read

    @joysticks_read.setter
    def joysticks_read(self, ports: int) -> None:
        self.hardware.joysticks_read = ports

    def get_key(self) -> int | None:
        self.polls += 1
        if self.keyboard.active or self.typed:  # or else no tick can change the buffer
            self.catch_up()
        return self.hooks.call("GETIN").a or None if "GETIN" in self.hooks.live else self.keyboard.take()

    def stop_key_seen(self) -> bool:
        """Listings disable the key by moving its vector."""
        return self.keyboard.stop_is_down and "STOP" not in self.hooks.moved

    def stop_pressed(self) -> bool:
        """Machine code is not stopped unless it asks."""
        if not self.stop_key_seen() or self.processor.job is not Job.BASIC:
            return False
        self.keyboard.flush()
        return True

    # What comes out

    def plain_text(self, printed: bytes) -> str:
        return unicode_text.printed(printed, self.unprinted, unicode_text.is_lower_case(self.hardware))

    def screen_text(self) -> str:
        return unicode_text.screen(
            self.screen.codes(), self.kernal.columns, unicode_text.is_lower_case(self.hardware)
        )

    def picture(self) -> Picture:
        """A machine that only waits shows what it has come to, not the frame in which it got there."""
        settled = self.blocked and self.interrupts.ordinary
        return self.hardware.picture(self.as_seen(self.ram), self.time + settled * round(2 * self.frame_time))

    def characters(self) -> NDArray[np.uint8]:
        return self.hardware.characters()

    def sprites(self) -> NDArray[np.uint8] | None:
        return self.hardware.sprites()

    def advance_sound(self, time: int) -> None:
        if self.speaker:
            self.speaker.advance(time)

    def is_sounding(self) -> bool:
        return self.hardware.is_sounding()

    def synthesiser(self, rate: int) -> Synthesiser:
        return self.hardware.synthesiser(rate, self.time)
