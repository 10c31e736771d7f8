"""A .ten source: joins the packer, which knows only the machine's codes, to Unicode and to files."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from basic.authoring.dialect import Dialect
from basic.authoring.lines import lines_of
from basic.authoring.outline import Kind, Label, SourceError, steps_of, walk
from basic.authoring.packing.pack import Packed, pack
from basic.authoring.ten import reader
from basic.authoring.ten.art import Pixels
from basic.authoring.ten.header import Header, read_header, rows_of
from basic.authoring.ten.pretty import pretty
from basic.authoring.ten.unpack import unpack
from emu import models
from emu.loading.bundle import Beside
from emu.loading.choice import Choice
from emu.machines.model import Model
from emu.media.errors import FormatError

LARGEST_SOURCE = 1 << 20
MOST_PIXELS = 1 << 14  # a whole character set


@dataclass
class Ten:
    """A source that has a sound header. The rest of it may have mistakes."""

    header: Header
    model: Model
    ram: int | None
    dialect: Dialect
    reading: reader.Reading
    category: str | None

    @property
    def mistakes(self) -> list[SourceError]:
        """In the order of the files and their rows. Packing finds some of them."""
        mistakes = (*self.reading.mistakes, self._outcome)
        found = {(each.place, str(each)): each for each in mistakes if isinstance(each, SourceError)}
        return sorted(found.values(), key=lambda each: (each.place.file, each.place))

    @property
    def constants(self) -> dict[str, str]:
        """The value of each, apart from art."""
        decode = self.model.files().notation().decode
        values = self.reading.constants.values.items()
        texts = {
            name: b"".join(word.text for word in value)
            for name, value in values
            if value[0].kind is not Kind.ART
        }
        return {name.decode(): decode(text) for name, text in texts.items()}

    @property
    def packed(self) -> Packed | None:
        """If there are mistakes, this is of the statements that could be read."""
        return self._outcome if isinstance(self._outcome, Packed) else None

    @cached_property
    def _outcome(self) -> Packed | SourceError | None:
        items = self.reading.items
        steps = steps_of(items)
        defined = {item.name for item in walk(items) if isinstance(item, Label)}
        jumps = {word.text: word.place for step in steps for word in step.words if word.kind is Kind.LABEL}
        missing = [Label(name, place) for name, place in jumps.items() if name not in defined]
        try:
            return pack([*items, *missing], self.dialect, self.category) if steps else None
        except SourceError as error:
            return error
        except RecursionError:
            return SourceError(self.header.place, "its IF blocks are too long and too deep")


def decoded(data: bytes) -> list[str]:
    if len(data) > LARGEST_SOURCE:
        raise FormatError(f"it is larger than {LARGEST_SOURCE >> 20} MB")
    try:
        return rows_of(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise FormatError("a .ten source is UTF-8 text") from None


def read(rows: Sequence[str], beside: Beside, machine: str | None = None, category: str | None = None) -> Ten:
    """`category` overrides the source's own. A mistake in the header is a SourceError."""
    header = read_header(
        rows, [name for model in models.everything() for name in (model.name, *model.aliases)]
    )
    model = models.named(header.machine)
    if machine and models.named(machine) is not model:
        raise SourceError(header.place, f"this source is for the {model.short_title}")
    dialect = model.dialect()
    host = reader.Host(model.files().notation().encode, partial(_included, beside), partial(_pixels, beside))
    reading = reader.read(rows, header, dialect, host)
    return Ten(header, model, _ram(header, model), dialect, reading, category or header.category)


def as_source(choice: Choice) -> str:
    """Any program, as a .ten source."""
    model = models.named(choice.machine)
    dialect = model.dialect()
    items = unpack(lines_of(choice.stored, dialect.syntax), dialect)
    ram = None if choice.ram in model.ram_sizes[:1] else choice.ram
    return pretty(items, model.name, ram, model.files().notation().decode)


def _ram(header: Header, model: Model) -> int | None:
    written = header.about.ram.upper().rstrip("KB ")
    if written and not (written.isdecimal() and len(written) < 5):
        raise SourceError(header.place, "`ram:` takes a number of KB")
    try:
        ram = model.setup(header.machine, ram=int(written) if written else None).ram
    except ValueError as error:
        raise SourceError(header.place, str(error)) from None
    return ram if written or header.machine != model.name else None


def _included(beside: Beside, name: str) -> list[str]:
    try:
        return decoded(beside(name))
    except FormatError as error:
        raise ValueError(f"{name} cannot be included: {error}") from None


def _pixels(beside: Beside, name: str) -> Pixels:
    data = beside(name)
    try:
        import numpy as np
        from PIL import Image
    except ImportError:
        raise ValueError("a PNG cannot be read here, so draw this art as rows of text") from None
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as picture:
            if picture.width * picture.height <= MOST_PIXELS:
                pixels: Pixels = np.asarray(picture.convert("RGBA")).tolist()
                return pixels
    except (OSError, SyntaxError, ValueError):
        raise ValueError(f"{name} is not a PNG, or is damaged") from None
    except Image.DecompressionBombError:
        pass
    raise ValueError(f"{name} is too large: art has one pixel to a dot, and at most {MOST_PIXELS} of them")
