"""Notices when any of some files has been saved."""

from __future__ import annotations

from pathlib import Path
from time import monotonic

SETTLING = 0.08  # seconds without a change, since an editor may take several steps to save


class Watch:
    """It goes by the name, so it outlives an editor that saves by renaming."""

    def __init__(self, paths: list[Path]) -> None:
        self._paths = paths
        self._seen = self._known = self._stamp()
        self._since = 0.0

    def _stamp(self) -> list[tuple[int, int, int]] | None:
        try:
            return [(each.st_mtime_ns, each.st_size, each.st_ino) for each in map(Path.stat, self._paths)]
        except OSError:
            return None

    def saved(self) -> bool:
        if (stamp := self._stamp()) != self._seen:
            self._seen, self._since = stamp, monotonic()
        if stamp in (None, self._known) or monotonic() - self._since < SETTLING:
            return False
        self._known = stamp
        return True
