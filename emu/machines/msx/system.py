"""An MSX1 with 64 KB: the board, the BIOS and BASIC, joined together."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from basic.core.memory import MEMORY_SIZE
from basic.core.tasks import Progress
from basic.msx.interpreter import MODE_VARIABLES
from basic.msx.protocols import Firmware
from basic.msx.workarea import CURLIN
from basic.msx.xbasic.interpreter import WORDS, XBasic
from emu.machines.charset import Charset
from emu.machines.machine import Machine, Setup
from emu.machines.msx import charset
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.firmware.console import CURSOR
from emu.machines.msx.firmware.hook_calls import HookCalls, HookLeftError
from emu.machines.msx.firmware.interrupt import SCAN_VARIABLES
from emu.machines.msx.firmware.processor import Processor
from emu.machines.msx.firmware.rom import install_japanese, is_japanese
from emu.machines.msx.firmware.workarea import GRAPHICS, MUSICF, SCRMOD, STATFL, WORK_AREA
from emu.machines.msx.hardware.audio import Mixer
from emu.machines.msx.hardware.board import Board
from emu.machines.msx.hardware.slots import ROM_SIZE, Indirect, Slots
from emu.machines.msx.screen_text import screen_text

if TYPE_CHECKING:
    from emu.chips.pixels import Bytes
    from emu.machines.picture import Picture
    from emu.machines.speaker import Synthesiser

_WORKED_OUT = range(STATFL, STATFL + 1), range(CURLIN, CURLIN + 2)
_ESCAPE_OR_CONTROL = re.compile(r"\x1b(?:Y..|[xy].|.)|[\x00-\x08\x0b-\x1f\x7f]", re.DOTALL)


class Msx(Machine):
    charset = Charset(charset.encode_keys, charset.decode, charset.GLYPHS)

    basic: XBasic

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.board = Board(self, Slots(self.peek, self.poke))
        self.frame_time = self.board.display.period
        self.bios = bios = Bios(self, self.board)
        self.interrupts = bios.interrupts
        self.processor = Processor(bios, self._indirect)
        self.hook_calls = HookCalls(bios, self.processor)
        self.write, self.get_key = bios.console.write, bios.keyboard.get_key
        self.start_line, self.read_line = bios.editor.start, bios.editor.read_line
        bios.switch_on()
        firmware = Firmware(
            console=bios.console,
            editor=bios.editor,
            keyboard=bios.keyboard,
            joysticks=bios.joysticks,
            video=bios.video,
            screen=bios.screen,
            graphics=bios.graphics,
            sound=bios.sound,
            music=bios.music,
            traps=bios.traps,
            drive=bios.drive,
            printer=bios.printer,
            hooks=bios.hooks,
            ports=bios,
            processor=self.processor,
        )
        self.basic = XBasic(self, firmware, WORDS, setup.disk_basic)

    @property
    def is_japanese(self) -> bool:
        return is_japanese(self.ram)

    def use_japanese(self) -> None:
        """Show the Japanese character set from now on. It takes no time."""
        install_japanese(self.ram)
        if self.ram[SCRMOD] < GRAPHICS:
            self.bios.screen.load_font(glyphs=CURSOR)

    # Running

    def execute(self) -> bool:
        processor = self.processor
        self.hook_calls.can_leave = True
        try:
            if processor.interrupted or self.interrupts.owed:
                return processor.run_hooks() is Progress.BLOCKED
            processor.set_in_use(False)  # until USR says otherwise
            return self.basic.run()
        except HookLeftError as leaving:
            self.hook_calls.leave(leaving)
            return False
        finally:
            self.hook_calls.can_leave = False

    def catch_up(self) -> None:
        if self.clock.now >= self.interrupts.quiet_until:
            self.interrupts.catch_up()
        if self.typed:
            self.bios.keyboard.fill_buffer()

    def serve_interrupts(self, time: int) -> None:
        self.interrupts.serve(time)

    def next_deadline(self) -> int | None:
        return self.interrupts.next_deadline()

    def switch(self, key: str, down: bool) -> None:
        self.board.switch(key, down)
        self.interrupts.must_scan = True

    # Memory, of which BASIC and the interrupt bring parts up to date only when something looks

    def peek(self, address: int) -> int:
        if address >= WORK_AREA:
            self.polls += 1
            self.catch_up()
            if address == STATFL:
                self.interrupts.watch_status()
        if address >= ROM_SIZE:
            self.basic.expose(address, 1)
        return self.ram[address]

    def poke(self, address: int, value: int) -> None:
        if address >= WORK_AREA:
            self.catch_up()
            self.basic.store(address, value)
            self.interrupts.variable_changed(address)
            if address in MODE_VARIABLES:
                self.clock.end_slice()
        elif address >= ROM_SIZE:
            self.basic.store(address, value)

    def _indirect(self) -> Indirect:
        """Where machine code must use those two. It stops at every frame, so it needs no catching up."""
        program = range(self.basic.program.start, self.basic.program.end)
        variables = range(self.basic.variables.start, self.basic.variables.end)
        return Indirect(variables, _WORKED_OUT, (range(ROM_SIZE), program, *SCAN_VARIABLES))

    def inspect(self, address: int, count: int) -> bytes:
        count = min(count, MEMORY_SIZE - address)
        self.basic.expose(address, count)
        seen = self.ram[address : address + count]
        if address <= STATFL < address + count:
            seen[STATFL - address] = self.interrupts.latest_status()
        return bytes(seen)

    # For viewers

    def plain_text(self, printed: bytes) -> str:
        return _ESCAPE_OR_CONTROL.sub("", charset.decode(printed, self.is_japanese))

    def screen_text(self) -> str:
        return screen_text(self.bios.console, charset.JAPANESE_GLYPHS if self.is_japanese else charset.GLYPHS)

    def picture(self) -> Picture:
        """While nothing is running, the frame to come is known already, and nobody need wait for it."""
        is_still = self.blocked and not (self.processor.in_use or self.interrupts.hooked)
        return self.board.display.picture(self.video_memory(), None if is_still else self.time)

    def video_memory(self) -> bytearray:
        return self.as_seen(self.bios.video.vram)

    def characters(self) -> Bytes:
        from emu.chips.tms9918_picture import characters

        return characters(self.board.display.vdp)

    def sprites(self) -> Bytes:
        from emu.chips.tms9918_picture import sprites

        return sprites(self.board.display.vdp)

    def is_sounding(self) -> bool:
        return self.board.audio.is_sounding(self.time) or bool(self.ram[MUSICF])

    def synthesiser(self, rate: int) -> Synthesiser:
        return Mixer(self.board.audio, rate, self.time)
