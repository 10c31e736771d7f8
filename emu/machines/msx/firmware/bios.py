"""The parts of the BIOS, each given the others that it uses."""

from __future__ import annotations

from basic.core.memory import MEMORY_SIZE
from emu.chips.tms9918 import SPRITE_NUMBER
from emu.machines.machine import Machine
from emu.machines.msx.firmware import workarea
from emu.machines.msx.firmware.console import Console
from emu.machines.msx.firmware.disk import Drive
from emu.machines.msx.firmware.editor import Editor
from emu.machines.msx.firmware.graphics import Graphics
from emu.machines.msx.firmware.hooks import Hooks
from emu.machines.msx.firmware.interrupt import Interrupts
from emu.machines.msx.firmware.joysticks import Joysticks
from emu.machines.msx.firmware.keyboard import Keyboard
from emu.machines.msx.firmware.music import Music
from emu.machines.msx.firmware.printer import Printer
from emu.machines.msx.firmware.rom import install_rom
from emu.machines.msx.firmware.screen import Screen
from emu.machines.msx.firmware.sound import Sound
from emu.machines.msx.firmware.traps import Traps
from emu.machines.msx.firmware.video import Video
from emu.machines.msx.firmware.workarea import TEXT_32, TEXT_40
from emu.machines.msx.hardware.board import CAPS_OFF, VDP_CONTROL, Board
from emu.machines.msx.hardware.slots import ROM_SIZE

_FRESH_RAM = b"\xff"


class Bios:
    def __init__(self, machine: Machine, board: Board) -> None:
        self.machine = machine
        self.ram = machine.ram
        self.clock = machine.clock
        self.board = board
        self.slots = board.slots
        self.hooks = hooks = Hooks(machine.ram)
        self.traps = traps = Traps(machine)
        self.music = music = Music(machine, board.audio)
        self.sound = sound = Sound(machine, board.audio, music)
        self.video = video = Video(machine, board.display)
        self.console = console = Console(machine, video, sound, hooks)
        self.screen = Screen(machine, board, video, console, hooks)
        self.graphics = Graphics(machine, video.vram)
        self.keyboard = keyboard = Keyboard(machine, board, console, traps, sound, hooks)
        self.editor = Editor(machine, console, keyboard, traps, sound, hooks)
        self.joysticks = Joysticks(machine, board)
        self.printer = Printer(machine, hooks)
        self.drive = Drive(machine)
        self.interrupts = Interrupts(machine, board, keyboard, self.joysticks, music, traps)

    def switch_on(self) -> None:
        """This takes no time."""
        install_rom(self.ram, self.machine.setup.ntsc)
        self.ram[ROM_SIZE:] = _FRESH_RAM * (MEMORY_SIZE - ROM_SIZE)
        self.reset()
        display, audio = self.board.display, self.board.audio
        display.vdp.status = SPRITE_NUMBER
        display.raster.notes.clear()
        self.clock.now = audio.changed_at = audio.psg.envelope_time = 0
        self.interrupts.restart()

    def reset(self) -> None:
        self.board.set_output(CAPS_OFF, True)
        workarea.initialise(self.ram)
        self.sound.initialise()
        self.screen.change_mode(TEXT_32)  # for the title, whose tables stay in video memory
        self.screen.change_mode(TEXT_40)

    # The ports, as they are once the interrupts that are due have been served

    def inp(self, port: int) -> int:
        self.machine.polls += 1
        self.machine.catch_up()
        port &= 0xFF
        return self.interrupts.read_status() if port == VDP_CONTROL else self.board.read(port)

    def out(self, port: int, value: int) -> None:
        self.machine.catch_up()
        self.board.write(port & 0xFF, value)
