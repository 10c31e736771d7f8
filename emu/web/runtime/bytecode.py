"""Run inside Pyodide, to make the archives of bytecode and parser tables that let a page start quickly."""

from __future__ import annotations

import marshal
import os
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HOST = Path("/host")
HOME = Path("/tenliner")  # where the worker unpacks the archives: see page/src/worker/python.ts

UNUSED_STANDARD = (
    *("_pydatetime.py", "_pyio.py", "_pyrepl/", "bdb.py", "concurrent/interpreters/", "configparser.py"),
    *("dbm/", "doctest.py", "ftplib.py", "http/cookiejar.py", "http/server.py", "imaplib.py", "mailbox.py"),
    *("multiprocessing/", "optparse.py", "pdb.py", "pickletools.py", "poplib.py", "pydoc.py", "smtplib.py"),
    *("sqlite3/", "tarfile.py", "unittest/", "wsgiref/", "xml/", "xmlrpc/"),
)
UNUSED_PACKAGES = (
    *("bin/", "lark/tools/", "lark/__pyinstaller/", "numpy/_core/include/", "numpy/_core/lib/"),
    *("numpy/_pyinstaller/", "numpy/f2py/", "numpy/linalg/lapack_lite", "numpy/ma/", "numpy/polynomial/"),
    *("numpy/random/", "numpy/testing/"),
)
UNUSED_ANYWHERE = ("/tests/", ".dist-info/", "_tests.cpython", ".pyi", ".pxd")

AS_WRITTEN, WITHOUT_DOCSTRINGS = 0, 2  # levels of optimisation
PYC_HEADER = MAGIC_NUMBER + bytes(12)  # with no source beside it, the rest is never checked

Entries = Iterable[tuple[str, bytes]]


def libraries() -> None:
    with ZipFile(next(entry for entry in sys.path if entry.endswith(".zip"))) as standard:
        names = [name for name in standard.namelist() if not name.startswith(UNUSED_STANDARD)]
        entries = [(name, standard.read(name)) for name in names if not name.endswith("/")]
    _write("python_stdlib.zip", _compiled(entries, WITHOUT_DOCSTRINGS))
    used = (
        (name, data)
        for name, data in _files_in(HOST / "packages")
        if not name.startswith(UNUSED_PACKAGES) and not any(part in name for part in UNUSED_ANYWHERE)
    )
    _write("packages.zip", _compiled(used, WITHOUT_DOCSTRINGS))


def tenliner() -> None:
    """Our modules, and what they leave in their cache folder when each machine has been used."""
    _write("tenliner.zip", entries := list(_compiled(_files_in(HOST / "source"), AS_WRITTEN)))
    HOME.mkdir(mode=0o700)  # platformdirs accepts only a folder that is private
    for path in HOST / "libraries/packages.zip", HOST / "out/tenliner.zip":
        with ZipFile(path) as archive:
            archive.extractall(HOME)
    sys.path.insert(0, str(HOME))
    invalidate_caches()
    os.environ["XDG_CACHE_HOME"] = str(HOME / "cache")
    import_module("emu.web.worker.warming").fill_caches()
    _write("tenliner.zip", entries + [(f"cache/{name}", data) for name, data in _files_in(HOME / "cache")])


def _files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def _compiled(entries: Entries, level: int) -> Iterator[tuple[str, bytes]]:
    for name, data in entries:
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True, optimize=level)
            yield f"{name}c", PYC_HEADER + marshal.dumps(code)
        else:
            yield name, data


def _write(name: str, entries: Entries) -> None:
    with ZipFile(HOST / "out" / name, "w") as archive:
        for inner, data in entries:
            archive.writestr(ZipInfo(inner), data, ZIP_DEFLATED, compresslevel=9)


if __name__ == "__main__":
    {"libraries": libraries, "tenliner": tenliner}[sys.argv[1]]()
