"""A program as a file, in the format that its extension names."""

from __future__ import annotations

import os
import re
from pathlib import Path, PurePath
from typing import NamedTuple

from emu import models
from emu.host.atomic import write_atomically
from emu.loading.names import either
from emu.loading.text import notation
from emu.media.errors import FormatError, naming

_LISTINGS = {
    ".txt": "a listing, in UTF-8",
    ".bas": "a listing, for the machine's own tools",
    ".asc": "the same, by its other name",
}
TEXT_EXTENSIONS = tuple(_LISTINGS)

File = str | os.PathLike[str]


class Written(NamedTuple):
    data: bytes
    how_to_start: str = ""  # a sentence, for an image
    warning: str = ""


def formats(machine: str) -> dict[str, str]:
    """What can be written for this machine: each extension, and a few words on it."""
    files = models.named(machine).files()
    images = {each.extension: each.description for each in files.images if each.is_written}
    return _LISTINGS | {files.tokenised: "a tokenised program"} | images


def write(machine: str, stored: bytes, name: File, ram: int | None = None, charset: str = "") -> Written:
    """The bytes of a file with this name. A program that they would change is a `LoadError`."""
    from emu.machines.notation import Program

    model, path = models.named(machine), PurePath(name)
    files, extension, program = model.files(), path.suffix.lower(), Program(stored, ram, charset)
    writer = files.notation()
    # Only Unicode tells which characters the codes stand for.
    national = f"Its characters need a {charset.title()} {model.short_title}." * bool(charset)
    with naming(name, "written"):
        if extension == files.tokenised:
            return Written(writer.tokenised_file(program), warning=national)
        if extension in TEXT_EXTENSIONS:
            text = writer.text_file(program, extension)
            if changed := writer.changed_line(stored, text):
                raise FormatError(
                    f"{changed} would not load from text as the same bytes, so use {files.tokenised}"
                )
            return Written(text, warning=national * (extension != ".txt"))
        if not (image := files.format_for(extension)):
            raise FormatError(
                f"for the {model.short_title} its name must end in {either(list(formats(machine)))}"
            )
        title = re.sub(r"[^A-Z0-9-]+", " ", path.stem.upper()).strip().encode() or b"PROG"
        file, how_to_start, warning = writer.for_image(program, title, image.is_tape)
        warning = f"{warning} {national}".strip()
        return Written(image.holding(file, title=file.name), how_to_start * image.is_medium, warning)


def save(
    machine: str,
    stored: bytes,
    path: File,
    overwrite: bool = False,
    ram: int | None = None,
    source: File | None = None,
    charset: str = "",
) -> str:
    """Write the program, but never over its `source`. For an image, the result says how to start it."""
    written = write(machine, stored, path, ram, charset)
    replace_file(Path(path), written.data, overwrite, source)
    return f"{written.how_to_start} {written.warning}".strip()


def save_typed(
    machine: str,
    lines: list[bytes],
    stored: bytes,
    path: Path,
    overwrite: bool = False,
    source: File | None = None,
) -> None:
    """Write a program's lines as text with their abbreviations, where `save` would spell those out."""
    with naming(path, "written"):
        data = notation(machine).typed_file(lines, stored, path.suffix.lower())
    replace_file(path, data, overwrite, source)


def replace_file(path: Path, data: bytes, overwrite: bool, source: File | None = None) -> None:
    """Atomically, and through a symbolic link."""
    with naming(path, "written"):
        inputs = [Path(source), *Path(source).parents] if source else []  # a zip may stand as a folder
        if path.is_file() and any(each.exists() and path.samefile(each) for each in inputs):
            raise FormatError("it is the file that is being read")
        if not overwrite and os.path.lexists(path):
            raise FormatError("it exists already, and --force was not given")
        if path.exists() and not path.is_file():
            raise FormatError("it is a folder" if path.is_dir() else "it is not an ordinary file")
        write_atomically(Path(os.path.realpath(path)), data)
