"""Writes a site as a folder or a zip. Only a site that was written here is ever replaced.

Each site lists its own files in a manifest. In a folder, files that are not listed, such as .git or CNAME,
are left alone.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from emu.host.atomic import write_atomically
from emu.media.archive import zipped
from emu.media.errors import LoadError, naming

MANIFEST = "tenliner-site.json"
VERSION = 1

# Only such names are written, so a manifest with any other is not ours, and cannot lead out of the folder.
_OWN_NAME = re.compile(r"\.nojekyll|(\w[\w.-]*/)*\w[\w.-]*", re.ASCII)


def check(out: Path) -> set[str]:
    """The files of the site that is there. A LoadError if something else is."""
    with naming(out, "written"):
        if not out.exists() or (out.is_dir() and not _is_zip(out) and not any(out.iterdir())):
            return set()
        with suppress(FileNotFoundError, NotADirectoryError, BadZipFile, ValueError, KeyError, TypeError):
            if not _is_zip(out):
                return _listed((out / MANIFEST).read_bytes())
            with ZipFile(out) as archive:
                if (listed := _listed(archive.read(MANIFEST))) | {MANIFEST} >= set(archive.namelist()):
                    return listed
    raise LoadError(f"{out} is left as it is: it is not a site that this version of tenliner share wrote.")


def write(site: Mapping[str, bytes], out: Path) -> None:
    old = check(out)
    with naming(out, "written"):
        if _is_zip(out):
            write_atomically(out, zipped({**site, MANIFEST: _manifest(set(site))}))
        else:
            _write_folder(site, out.resolve(), old)


def _write_folder(site: Mapping[str, bytes], out: Path, old: set[str]) -> None:
    for name in sorted(old | set(site)):
        path = out / name
        if path.resolve() != path or (name not in old and path.exists()):
            raise LoadError(f"{out} is left as it is: {name} in it was not written by tenliner share.")
    out.mkdir(parents=True, exist_ok=True)
    # If this is interrupted, the next run still knows every file to be its own.
    write_atomically(out / MANIFEST, _manifest(old | set(site)))
    for name, data in site.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)
    for name in old - set(site):
        (out / name).unlink(missing_ok=True)
        for folder in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (out / folder).rmdir()
    write_atomically(out / MANIFEST, _manifest(set(site)))


def _is_zip(out: Path) -> bool:
    return out.suffix.lower() == ".zip"


def _manifest(names: set[str]) -> bytes:
    return json.dumps({"version": VERSION, "files": sorted(names)}, indent=1).encode()


def _listed(manifest: bytes) -> set[str]:
    found = json.loads(manifest)
    if found["version"] != VERSION or not all(map(_OWN_NAME.fullmatch, found["files"])):
        raise ValueError
    return set(found["files"])
