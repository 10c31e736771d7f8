"""An editor's open file with its analysis, and places as the protocol has them."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import Workspace

from basic.authoring.findings import Place
from emu import loading
from emu.authoring.analysis import Analysis
from emu.loading.source import among, in_folder, looks_like_ten


class Document:
    """The protocol counts from 0, and usually in UTF-16 code units."""

    def __init__(self, workspace: Workspace, uri: str, machine: str | None, category: str | None) -> None:
        self.uri = uri
        self._workspace = workspace
        host_path = to_fs_path(uri) if uri.startswith("file:") else None
        self._path = Path(host_path) if host_path else None
        self._from_host = in_folder(self._path) if self._path else among({})
        text, name = workspace.get_text_document(uri).source, self._path.name if self._path else "program"
        self.analysis = Analysis(text, machine or self._machine_of(name, text), category, self._beside, name)

    def _machine_of(self, name: str, text: str) -> str | None:
        """A listing's folder can tell its machine, and an analysis sees only its name."""
        data = text.encode(errors="replace")
        if self._path and not looks_like_ten(name, data):
            with suppress(loading.LoadError):
                return loading.read(str(self._path), data).machine
        return None

    def _beside(self, name: str) -> bytes:
        """As the editor has it, if it is open there."""
        saved = self._from_host(name)
        opened = self._workspace.text_documents.get(self.uri_of(name))
        return opened.source.encode(errors="replace") if opened else saved

    def uri_of(self, file: str) -> str:
        return (file and self._path and from_fs_path(str(self._path.parent / file))) or self.uri

    def cursor(self, position: types.Position) -> tuple[int, int]:
        """As a row and a column of the analysis."""
        row = self.analysis.row(Place(position.line + 1, 1, 1))
        at = self._workspace.position_codec.position_from_client_units(
            [row], types.Position(0, position.character)
        )
        return position.line + 1, at.character + 1

    def range(self, place: Place) -> types.Range:
        row, units = self.analysis.row(place), self._workspace.position_codec.client_num_units
        start, end = (
            types.Position(place.row - 1, units(row[: column - 1])) for column in (place.column, place.end)
        )
        return types.Range(start, end)

    def location(self, place: Place) -> types.Location:
        return types.Location(self.uri_of(place.file), self.range(place))
