"""Where the page's calls arrive. Their arguments and results are typed in page/src/protocol.ts."""

from __future__ import annotations

import gc
import traceback
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from emu.loading.source import Source, looks_like_ten, read_source
from emu.media.errors import Cause, LoadError

if TYPE_CHECKING:
    from basic.authoring.findings import Place

Data = dict[str, Any]  # an object of JavaScript's

OBJECTS_BETWEEN_COLLECTIONS = 20_000  # looking for garbage among modules as they load only delays the start


class Service:
    def __init__(self, name: str) -> None:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        self._calls = import_module(f"emu.web.worker.{name}").Calls()

    def answer(self, method: str, arguments: list[Any]) -> Data:
        try:
            return {"result": getattr(self._calls, method)(*arguments)}
        except LoadError as error:
            return {"refusal": str(error)}
        except Exception as error:
            traceback.print_exc()  # to the browser's console
            return {"refusal": f"Tenliner has a fault here ({type(error).__name__}: {error})."}


def source_in(name: str, data: bytes, machine: str, files: Mapping[str, bytes]) -> Source:
    """A .ten source names its own machine, which the page may not have heard of yet."""
    data = bytes(data)
    try:
        return read_source(name, data, None if looks_like_ten(name, data) else machine, neighbours=files)
    except LoadError as error:  # the editor has no use for a terminal's "name:row:column"
        if not error.causes[0].column:
            raise
        raise LoadError("\n".join(map(_in_the_editor, error.causes))) from None


def _in_the_editor(cause: Cause) -> str:
    return f"{cause.file + ', row' if cause.file else 'Row'} {cause.row}: {cause.sentence}"


def by_name(files: Iterable[Data]) -> dict[str, bytes]:
    return {file["name"]: bytes(file["data"]) for file in files}


def named_files(files: Mapping[str, bytes]) -> list[Data]:
    return [{"name": name, "data": data} for name, data in files.items()]


def span(place: Place) -> Data:
    return {"row": place.row - 1, "start": place.column - 1, "end": place.end - 1}
