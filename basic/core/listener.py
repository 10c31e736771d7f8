"""What a running program reports to the host, besides its picture and its sound."""

from __future__ import annotations


class Listener:
    """Subclasses override what they want to know."""

    def printed(self, text: bytes) -> None:
        """The program printed this. The banner, the prompt, the echo and error messages are not its own."""

    def line_printed(self, text: bytes) -> None:
        """This went to the printer."""

    def notice(self, text: str) -> None:
        """The user should know this, and the real machine would not say it."""

    def ending(self) -> None:
        """The prompt is about to return, and may clear the screen."""

    def failed(self, message: str, position: int) -> None:
        """An error that nothing trapped has stopped the statement at this position."""
