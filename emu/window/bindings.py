"""The window's own keys. None is a key that any machine needs."""

from __future__ import annotations

from typing import NamedTuple

import pygame

from emu.window.keyboard import ON_A_MAC, legend

CHORD = "Cmd" if ON_A_MAC else "Ctrl+Shift"  # as messages name it


class Binding(NamedTuple):
    keys: str  # as the help shows it
    action: str  # a method of the app, its navigator, the player, its captures or its controller
    description: str
    held: bool = False  # the method is called again, with False, when the key comes up


FUNCTION_KEYS = (
    Binding("F6", "rewind", "Rewind, while held", held=True),
    Binding("F7", "pause", "Pause"),
    Binding("Shift+F7", "step_frame", "One frame"),
    Binding("F8", "stop", "Stop the program", held=True),
    Binding("F9", "flat_out", "Flat out: tap, or hold", held=True),
    Binding("Shift+F9", "auto_speed", "Flat out while it computes"),
    Binding("Page Up", "faster", "Faster"),
    Binding("Page Down", "slower", "Slower"),
    Binding("F10", "help", "Instructions, and this help"),
    Binding("F11", "fullscreen", "Full screen"),
    Binding("F12", "debugger", "Debugger"),
)

# With Ctrl and Shift. The machines read that as they read Ctrl alone, so they lose nothing.
CHORDS = (
    Binding("V", "paste_clipboard", "Paste"),
    Binding("C", "copy_screen", "Copy the screen"),
    Binding("L", "copy_listing", "Copy the listing"),
    Binding("S", "save_snapshot", "Save a snapshot"),
    Binding("O", "open_snapshot", "Go back to it"),
    Binding("P", "screenshot", "Screenshot"),
    Binding("G", "film", "Start or end a GIF"),
    Binding("J", "next_joystick", "Cursor keys as a joystick"),
    Binding("T", "television", "The look of a CRT"),
    Binding("M", "mute", "Mute"),
    Binding("U", "recover", "Bring back your work"),
    Binding("R", "reset", "Reset"),
    Binding("F", "choose_file", "Open a file"),
    Binding("N", "next_entry", "Next entry of a collection"),
    Binding("B", "previous_entry", "The entry before"),
    Binding("H", "home", "Start screen"),
    Binding("Q", "quit", "Quit"),
)


def binding_for(event: pygame.Event) -> Binding | None:
    shift, ctrl = event.mod & pygame.KMOD_SHIFT, event.mod & pygame.KMOD_CTRL
    if shift and ctrl and not event.mod & pygame.KMOD_ALT:
        return next((binding for binding in CHORDS if binding.keys == legend(event).upper()), None)
    keys = "Shift+" * bool(shift) + pygame.key.name(event.key).title()
    return next((binding for binding in FUNCTION_KEYS if binding.keys == keys), None)
