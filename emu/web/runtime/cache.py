"""Folders in the user's cache, each named for what it was made from."""

from __future__ import annotations

import hashlib
import shutil
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import mkdtemp

from platformdirs import user_cache_path

UNUSED_FOR = 7 * 24 * 3600  # seconds, before a folder that has been superseded is removed


def digest(parts: Iterable[str | bytes | Path]) -> str:
    """A path stands for its file's contents."""
    total = hashlib.sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else part
        total.update(hashlib.sha256(data.encode() if isinstance(data, str) else data).digest())
    return total.hexdigest()[:12]


def kept(step: str, inputs: Iterable[str | Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills from these inputs. It is there whole or not at all."""
    home = user_cache_path("tenliner") / "web"
    folder = home / f"{step}-{digest(inputs)}"
    if not folder.is_dir():
        home.mkdir(parents=True, exist_ok=True)
        draft = Path(mkdtemp(prefix=f"{step}-draft-", dir=home))
        try:
            make(draft)
            if not folder.is_dir():  # another run may have been quicker
                draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        for other in home.glob(f"{step}-*"):
            if time.time() - other.stat().st_mtime > UNUSED_FOR:
                shutil.rmtree(other, ignore_errors=True)
    return folder
