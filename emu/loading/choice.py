"""Finding the program in a file's bytes: alone, or among the files of an image."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from emu import models
from emu.loading import foreign, guess, names
from emu.loading.guess import Evidence, Guess
from emu.loading.notes import Notes
from emu.loading.text import as_text, notation
from emu.machines.model import Model
from emu.media import listing
from emu.media.errors import ForeignError, FormatError, NotAProgramError
from emu.media.volume import StoredFile, Volume

if TYPE_CHECKING:
    from emu.machines.notation import Notation, Program

MOST_NEIGHBOURS = 8  # that are read as evidence

Neighbours = Mapping[str, bytes]  # the other files in its folder, by name
ALONE: Neighbours = {}


@dataclass(frozen=True)
class Choice:
    """A program that is ready to be put in memory."""

    path: Path
    machine: str
    name: str
    stored: bytes  # as `Interpreter.install` takes it
    volume: Volume | None = None  # the disk or tape that it came from, to be mounted
    places: Mapping[int, int] = field(default_factory=dict)  # for text, each BASIC line's line in the file
    replaced: Mapping[int, int] = field(default_factory=dict)  # and where an earlier one had its number
    member: str = ""  # the file inside a zip that it came from
    ram: int | None = None  # the size of memory that it asks for
    charset: str = ""  # the national character set that it needs
    notices: tuple[str, ...] = ()  # sentences for the user
    is_close_call: bool = False  # it may well be for another machine

    def text(self) -> str:
        return as_text(self.machine, self.stored, self.charset)

    @property
    def programs(self) -> list[str]:
        """The BASIC programs on its image, in the order in which one is chosen to run."""
        reader = notation(self.machine)
        files = sorted(self.volume.files if self.volume else (), key=reader.precedence)
        return [reader.name(file.name) for file in files if _holds_program(reader, file)] or [self.name]


def from_bytes(
    path: Path, data: bytes, machine: str | None, program: str | None, neighbours: Neighbours = ALONE
) -> Choice:
    """`path` only names the file. With a `machine`, no other is looked at unless the file is not for it."""
    return _Search(path, machine, neighbours).in_file(data, program)


def open_image(model: Model, data: bytes) -> Volume:
    if not (found := model.files().format_of(data)):
        _refuse_if_anothers(model, lambda other: bool(other.files().format_of(data)))
        raise FormatError("it is not a disk or tape image, or not a whole one")
    return found.open(data)


def _refuse_if_anothers(wanted: Model, reads: Callable[[Model], bool]) -> None:
    if titles := [model.short_title for model in models.everything() if reads(model)]:
        raise NotAProgramError(f"it is for the {names.either(titles)}, not the {wanted.short_title}")


class _Search:
    def __init__(self, path: Path, machine: str | None, neighbours: Neighbours) -> None:
        self._path = path
        self._neighbours = neighbours
        self._guessing = not machine
        self._candidates = [models.named(machine)] if machine else models.everything()

    def in_file(self, data: bytes, program: str | None) -> Choice:
        path, candidates = self._path, self._candidates
        if readers := [model for model in candidates if model.files().format_of(data)]:
            return self._in_image(open_image(readers[0], data), readers, program)
        readers = [model for model in candidates if model.files().is_tokenised(data)]
        is_text = not readers and listing.is_text(data)
        if not is_text and not self._guessing:
            _refuse_if_anothers(candidates[0], lambda model: bool(model.files().format_of(data)))
        foreign.refuse(data)
        if program is not None and program.casefold() not in (path.name.casefold(), path.stem.casefold()):
            raise NotAProgramError(f"it is a single program, and has no {program!r} inside it")
        if is_text:
            return self._in_text(data.rstrip(b"\0"))
        try:
            if readers:
                return self._in_stored(StoredFile(b"", data), readers)
            _refuse_if_anothers(candidates[0], lambda model: model.files().is_tokenised(data))
            raise NotAProgramError("it is not a BASIC program, nor a disk or tape image")
        except FormatError as error:
            raise self._as_expected() or error from None

    def _as_expected(self) -> FormatError | None:
        """A file's name decides nothing, but it tells what the user took the file for."""
        extension = self._path.suffix.lower()
        formats = (model.files().format_for(extension) for model in self._candidates)
        if any(each and each.mount for each in formats):
            return FormatError("it is a disk image that is cut short or damaged")
        if title := foreign.EXTENSIONS.get(extension):
            return ForeignError(f"it seems to be for {title}, which Tenliner lacks")
        return None

    def _in_image(self, volume: Volume, readers: list[Model], program: str | None) -> Choice:
        """The named program, or else the one that the machine would start, or else the first."""
        reader = readers[0].files().notation()
        files = sorted(volume.files, key=reader.precedence)
        for file in files if program is None else _named(reader, volume, program, self._path):
            try:
                choice = self._in_stored(file, readers, [other for other in files if other is not file])
            except FormatError as error:
                if program is not None or type(error) is not NotAProgramError:
                    raise type(error)(f"in {reader.name(file.name)!r}, {error}") from None
            else:
                return replace(choice, volume=volume) if volume.format and volume.format.is_medium else choice
        if not files:
            raise NotAProgramError("it holds no BASIC program")
        advice = f"to use it from BASIC, give it to --{'tape' if volume.is_tape else 'disk'}"
        contents = f"only machine code or data ({_contents(reader, volume)})"
        raise NotAProgramError(f"it holds no BASIC program, {contents}; {advice}")

    def _in_text(self, data: bytes) -> Choice:
        read = cache(lambda model: model.files().notation().read_text(data))
        found = Guess(self._candidates[0], [])
        if self._guessing:
            evidence = Evidence.of_text(data, self._path)
            nearby = partial(self._nearby, evidence)
            found = guess.for_text(self._candidates, evidence, nearby, lambda model: read(model).stored)
        return self._chosen(self._path.stem, found, read(found.model))

    def _in_stored(self, file: StoredFile, readers: list[Model], others: Iterable[StoredFile] = ()) -> Choice:
        """A tokenised file, or one of an image's, with the `others` on it. The readers share its format."""
        reader = readers[0].files().notation()
        program, name = _program_in(reader, file), reader.name(file.name) or self._path.stem
        if not self._guessing:
            return self._chosen(name, Guess(readers[0], []), program)
        if relative := reader.relative(file):
            raise foreign.refusal(relative)

        def evidence_of(stored: bytes) -> Evidence:
            # Which of a shared format's words are keywords, its tokens show better than its text.
            return Evidence(reader.on_screen_lines(stored), self._path, name, words=len(readers) == 1)

        def nearby() -> Counter[Model]:
            points = self._nearby(evidence)
            for other in islice((each for each in others if _holds_program(reader, each)), MOST_NEIGHBOURS):
                content = evidence_of(reader.read_file(other).stored).content
                points.update({model: content(model.files().clues) for model in readers})
            return points

        evidence = evidence_of(program.stored)
        found = guess.for_tokenised(readers, evidence, nearby, file)
        if found.model is not readers[0]:
            program = found.model.files().notation().read_file(file)
        return self._chosen(name, found, program)

    def _nearby(self, evidence: Evidence) -> Counter[Model]:
        """Points from its README, its other forms and the files that it names. The rest prove nothing."""
        points: Counter[Model] = Counter()
        own = self._path.name
        others = [name for name in self._neighbours if name != own]
        forms = [name for name in others if names.key(name) == names.key(own) and names.may_be_program(name)]
        for name in islice(dict.fromkeys([*names.named_in(evidence.text, others), *forms]), MOST_NEIGHBOURS):
            with suppress(FormatError, OSError):
                if not (other := from_bytes(Path(name), self._neighbours[name], None, None)).is_close_call:
                    points[models.named(other.machine)] += guess.NEIGHBOUR
        if readme := names.readme_for([own], others):
            with suppress(FormatError, OSError):
                text = Notes.of_file(readme, self._neighbours[readme]).text
                for model in self._candidates:
                    points[model] += guess.MENTION * guess.mentions(model.files().clues, text)
        return points

    def _chosen(self, name: str, found: Guess, program: Program) -> Choice:
        model, notices = found.model, list(program.notices)
        if found.lacking:
            lacking = f"the {found.lacking}, which Tenliner lacks"
            notices.append(
                f"is named as if for {lacking}: trying the {model.short_title} (or give --machine)"
            )
        elif found.rivals:
            advice = f"or give --machine {names.either([each.name for each in found.rivals])}"
            notices.append(f"would suit more than one machine: taking the {model.short_title} ({advice})")
        return Choice(
            self._path,
            model.name,
            name,
            program.stored,
            places=program.places,
            replaced=program.replaced,
            ram=model.files().notation().ram_for(program, self._path.stem),
            charset=program.charset,
            notices=tuple(f"{self._path.name} {notice}." for notice in notices),
            is_close_call=bool(found.rivals or found.lacking),
        )


def _program_in(reader: Notation, file: StoredFile) -> Program:
    """A damaged file that is not BASIC is passed over like any other."""
    try:
        program = reader.read_file(file)
    except NotAProgramError:
        if file.data or not file.damage:
            raise
    except FormatError:
        if not file.damage:
            raise
    if file.damage:
        raise FormatError(f"it is damaged: {file.damage}")
    return program


def _holds_program(reader: Notation, file: StoredFile) -> bool:
    with suppress(FormatError):
        return bool(_program_in(reader, file))
    return False


def _named(reader: Notation, volume: Volume, program: str, path: Path) -> list[StoredFile]:
    """An image's only file also answers to the image's name, since it may have had to be AUTOEXEC.BAS."""
    named = [(reader.name(file.name).strip().casefold(), file) for file in volume.files]
    wanted = program.strip().casefold()
    files = [file for name, file in named if name == wanted]
    files = files or [file for name, file in named if PurePath(name).stem == wanted]
    if not files and len(named) == 1 and PurePath(wanted).stem == path.stem.casefold():
        return list(volume.files)
    if not files:
        raise NotAProgramError(f"it has no {program!r}" + f", only {_contents(reader, volume)}" * bool(named))
    return files


def _contents(reader: Notation, volume: Volume) -> str:
    return names.some([reader.name(file.name) for file in volume.files])
