"""SDL's key events as presses for the controller. SDL names a key first, and says later what it typed."""

from __future__ import annotations

import sys

import pygame

from emu.control.keyboard import Keyboard

ON_A_MAC = sys.platform == "darwin"

# To the names in HOST_KEYS
NAMED = {
    pygame.K_RETURN: "return",
    pygame.K_KP_ENTER: "return",
    pygame.K_SPACE: "space",
    pygame.K_ESCAPE: "esc",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_INSERT: "insert",
    pygame.K_DELETE: "delete",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    **{pygame.K_F1 + number: f"f{number + 1}" for number in range(5)},
    pygame.K_F8: "stop",  # with Shift; alone it is the window's Stop
    pygame.K_LSHIFT: "shift",
    pygame.K_RSHIFT: "shift",
    pygame.K_LCTRL: "ctrl",
    pygame.K_RCTRL: "right ctrl",
    pygame.K_LALT: "alt",
}
_US_LAYOUT = dict(enumerate("abcdefghijklmnopqrstuvwxyz1234567890", pygame.KSCAN_A))
_TOP_ROW = (*range(pygame.KSCAN_1, pygame.KSCAN_0 + 1), pygame.KSCAN_MINUS, pygame.KSCAN_EQUALS)


def legend(event: pygame.Event) -> str:
    """The key's ASCII character. On a layout that has none there, the US layout's, as shortcuts go by."""
    return chr(event.key) if ord(" ") < event.key <= ord("~") else _US_LAYOUT.get(event.scancode, "")


def as_on_a_pc(event: pygame.Event) -> pygame.Event:
    """Most Mac keyboards need Fn for the F keys and have no right Ctrl, and their shortcuts use Cmd."""
    if not ON_A_MAC or event.type not in (pygame.KEYDOWN, pygame.KEYUP):
        return event
    key, mod = event.key, event.mod
    if key == pygame.K_RGUI or mod & pygame.KMOD_RGUI:
        key = pygame.K_RCTRL if key == pygame.K_RGUI else key
        mod = mod & ~pygame.KMOD_RGUI | pygame.KMOD_RCTRL
    elif mod & pygame.KMOD_LGUI and event.scancode in _TOP_ROW:
        key, mod = pygame.K_F1 + _TOP_ROW.index(event.scancode), mod & ~pygame.KMOD_LGUI
    elif mod & pygame.KMOD_LGUI:
        mod |= pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT
    elif mod & pygame.KMOD_LALT and " " < getattr(event, "unicode", "") <= "~":
        mod &= ~pygame.KMOD_LALT  # Option is how many layouts type # @ [ and ]
    return pygame.Event(event.type, event.dict | {"key": key, "mod": mod})


class KeyEvents:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._awaiting_text: int | None = None  # the key whose character SDL has yet to say
        self._characters: dict[int, str] = {}  # of the keys that are down

    def key_down(self, event: pygame.Event) -> None:
        self._awaiting_text = None
        alt_gr = event.mod & (pygame.KMOD_RALT | pygame.KMOD_MODE)
        if named := NAMED.get(event.key):
            self._keyboard.press(event.scancode, named)
            self._characters[event.scancode] = " " * (named == "space")
        elif event.mod & (pygame.KMOD_CTRL | pygame.KMOD_LALT) and not alt_gr:
            self._keyboard.press(event.scancode, legend(event), chord=True)
            self._characters[event.scancode] = event.unicode
        else:
            self._awaiting_text = event.scancode

    def key_up(self, event: pygame.Event) -> None:
        self._characters.pop(event.scancode, None)
        self._keyboard.release(event.scancode)

    def text(self, text: str) -> None:
        key, self._awaiting_text = self._awaiting_text, None
        if key is None and text in self._characters.values():  # the host's own repeat
            return
        if key is not None and len(text) == 1:
            self._characters[key] = text
            self._keyboard.press(key, text)
        else:
            self._keyboard.type(text)
