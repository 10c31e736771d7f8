"""A program, with the files that it needs, in the form in which a page holds it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath

from emu import drives, loading
from emu.loading import Choice, LoadError
from emu.loading.bundle import Beside, Bundle
from emu.loading.source import Source, among, looks_like_ten, read_source
from emu.media import archive, limits
from emu.media.errors import naming
from emu.web.worker.service import Data, named_files

LARGEST_TAPE = 256 << 10  # a larger image is sound, and is made into a smaller one with the same files


def opened(name: str, data: bytes, neighbours: Mapping[str, bytes], chosen: list[str]) -> Data:
    """`chosen` answers the questions so far. The result is the program, or the next question's choices."""
    with naming(name):
        limits.read(BytesIO(data), len(data))
    if archive.recognises(data):
        with naming(name):
            bundle = Bundle.of_zip(data)
            entries = [forms[0] for forms in bundle.entries()]
            if len(entries) > 1 and not chosen:
                return {"choices": entries}
            if entries:
                member, *chosen = chosen if len(entries) > 1 else [*entries, *chosen]
                return opened(PurePosixPath(member).name, bundle[member], bundle.beside(member), chosen)
    if looks_like_ten(name, data):
        return ten_for_editing(name, data, neighbours, partial(_picked, neighbours))
    source = read_source(name, data, None, next(iter(chosen), None), neighbours)
    if not chosen and len(programs := source.choice.programs) > 1:
        return {"choices": programs}
    return for_editing(source, data, neighbours)


def _picked(files: Mapping[str, bytes], path: str) -> bytes:
    """A browser does not tell which folders the files that were picked are in."""
    name = PurePosixPath(path).name
    return files[name] if path not in files and name in files else among(files)(path)


def for_editing(source: Source, data: bytes, neighbours: Mapping[str, bytes]) -> Data:
    """`data` is the file that it came from. A listing keeps its abbreviations and its layout, if it can."""
    choice, notices = source.choice, list(source.choice.notices)
    texts = [data.decode("utf-8-sig", "replace")] * bool(choice.places) + [choice.text()]
    text = next((text for text in texts if _loads_as(text, choice)), None)
    if text is None:
        notices.append(f"{choice.name} holds bytes that a listing cannot, so it may not run as it did.")
    program = {"name": choice.name, "text": text or texts[-1], "machine": choice.machine, "ram": choice.ram}
    return _whole(program, notices, image_of(choice), files_named(choice, neighbours))


def ten_for_editing(name: str, data: bytes, neighbours: Mapping[str, bytes], beside: Beside) -> Data:
    """It opens with its mistakes, since an editor is the place to mend them."""
    from emu.authoring.analysis import Analysis

    text = data.decode("utf-8-sig", "replace")
    analysis = Analysis(text, neighbours=beside, name=name)
    if not analysis.machine:
        raise LoadError(f"{name} cannot be used: {analysis.findings[0].message}.")
    files = {other: neighbours[other] for other in neighbours if other != name and f'"{other}"' in text}
    if source := analysis.source:
        files |= files_named(source.choice, neighbours) | {other: beside(other) for other in source.included}
    program = {"name": PurePosixPath(name).stem, "text": text, "machine": analysis.machine, "ram": None}
    return _whole(program, [], None, files)


def blank(machine: str) -> Data:
    return _whole({"name": "Untitled", "text": "", "machine": machine, "ram": None}, [], None, {})


def image_of(choice: Choice) -> tuple[str, bytes] | None:
    """The name and the bytes of its disk or tape."""
    if not (volume := choice.volume) or not volume.format:
        return None
    extension, data = volume.format.extension, volume.image
    if volume.is_tape and len(data) > LARGEST_TAPE:
        extension, data = drives.tape(choice.machine, volume).image()
    return PurePosixPath(choice.member or choice.path.name).stem + extension, data


def files_named(choice: Choice, neighbours: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files beside it that it names, and those that they name in turn. No other is taken."""
    if choice.volume:
        neighbours = choice.volume.loose
    found: dict[str, bytes] = {}
    waiting = [choice]
    for program in waiting:
        for name in loading.named_files(program, neighbours.keys() - found.keys()):
            found[name] = neighbours[name]
            with suppress(LoadError):
                waiting.append(loading.read(name, found[name], choice.machine))
    return dict(sorted(found.items()))


def _loads_as(text: str, choice: Choice) -> bool:
    lines = loading.notation(choice.machine).lines
    with suppress(LoadError):
        return lines(loading.read("", text.encode(), choice.machine).stored) == lines(choice.stored)
    return False


def _whole(
    program: Data, notices: list[str], image: tuple[str, bytes] | None, files: dict[str, bytes]
) -> Data:
    text = program["text"].replace("\r\n", "\n").replace("\r", "\n")  # as the editor holds it
    rest = {"notices": notices, "image": image and {"name": image[0], "data": image[1]}}
    return program | {"text": text, "ntsc": False, "category": ""} | rest | {"files": named_files(files)}
