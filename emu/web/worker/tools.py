"""The editor's worker: the analysis of `check` and the language server, and reading and writing files."""

from __future__ import annotations

from pathlib import PurePath

from basic.authoring.contest import CATEGORIES
from emu import loading, models
from emu.authoring.analysis import Analysis
from emu.authoring.review import Finding
from emu.loading import LoadError
from emu.loading.source import EXTENSION, Source, looks_like_ten
from emu.media.errors import naming
from emu.web.worker import characters, opening
from emu.web.worker.service import Data, by_name, source_in, span

MOST_FINDINGS = 200
AS_WRITTEN = "written"  # in place of a format


class Calls:
    def __init__(self) -> None:
        self._last: tuple[object, Analysis] | None = None

    def _analysis(self, source: Data) -> Analysis:
        """One text is asked about several times in a row."""
        text, files = source["text"], by_name(source["disk"])
        # A .ten source is packed for the category in its first row, as it is when it is run.
        category = source["category"] if source["category"] in CATEGORIES and not _is_ten(source) else None
        key = text, source["machine"], category, files
        if not self._last or self._last[0] != key:
            self._last = key, Analysis(text, source["machine"], category, files)
        return self._last[1]

    def colours(self, source: Data) -> list[Data]:
        return [span(place) | {"kind": kind} for place, kind in self._analysis(source).colours()]

    def analyse(self, source: Data) -> Data:
        analysis = self._analysis(source)
        summaries = [message for place, message in analysis.review.misses() if not place]
        return {
            "isTen": analysis.is_ten,
            "machine": analysis.machine or source["machine"],
            "category": analysis.category,
            "fits": analysis.fits,
            "findings": [
                _finding(each) | {"isUnderlined": each.message not in summaries}
                for each in analysis.findings[:MOST_FINDINGS]
            ],
            "lines": [
                {"number": line.number, "length": line.length, "row": (line.row or 1) - 1, "text": line.typed}
                for line in analysis.lines
            ],
        }

    def help(self, source: Data, row: int, column: int) -> str | None:
        return self._analysis(source).help_at(row + 1, column + 1)

    def complete(self, source: Data, row: int, column: int) -> list[Data]:
        found = self._analysis(source).completions(row + 1, column + 1)
        return [{"label": each.text, "type": each.kind, "detail": each.detail} for each in found]

    def characters(self, machine: str) -> list[Data]:
        return characters.groups(models.named(machine))

    def open(self, file: Data, neighbours: list[Data], chosen: list[str]) -> Data:
        return opening.opened(file["name"], bytes(file["data"]), by_name(neighbours), chosen)

    def formats(self, source: Data) -> list[Data]:
        formats = loading.formats(source["machine"])
        offered = [
            {"id": AS_WRITTEN, "extension": _own_extension(source), "title": "The text, as it is here"}
        ]
        if not _is_ten(source):
            formats = formats | {EXTENSION: "readable source, with labels"}
        titles = {extension: title[:1].upper() + title[1:] for extension, title in formats.items()}
        return offered + [{"id": each, "extension": each, "title": title} for each, title in titles.items()]

    def write(self, source: Data, format_id: str) -> Data:
        extension = _own_extension(source) if format_id == AS_WRITTEN else format_id
        name = source["name"].replace("/", "-") + extension
        text = source["text"].encode(errors="replace")
        if format_id == AS_WRITTEN:
            return {"name": name, "data": text, "notices": []}
        if not source["text"].strip():
            raise LoadError("There is no program to download yet.")
        read = source_in("The program", text, source["machine"], by_name(source["disk"]))
        data, *notices = _written(read, name, source["ram"])
        return {"name": name, "data": data, "notices": [notice for notice in notices if notice]}


def _written(source: Source, name: str, ram: int | None) -> loading.Written:
    choice = source.choice
    if name.endswith(EXTENSION):
        from emu.loading.ten import as_source

        return loading.Written(as_source(choice).encode())
    extension = PurePath(name).suffix
    if source.packed and extension in loading.TEXT_EXTENSIONS:  # as `pack` writes it
        typed = [line.typed for line in source.packed.lines]
        with naming(name, "written"):
            return loading.Written(
                loading.notation(choice.machine).typed_file(typed, choice.stored, extension)
            )
    return loading.write(
        choice.machine, choice.stored, name, choice.ram if ram is None else ram, choice.charset
    )


def _is_ten(source: Data) -> bool:
    return looks_like_ten("", source["text"].encode(errors="replace"))


def _own_extension(source: Data) -> str:
    return EXTENSION if _is_ten(source) else ".bas"


def _finding(finding: Finding) -> Data:
    place, message = finding.place, f"{finding.message}. {finding.hint}" if finding.hint else finding.message
    assert place
    if place.file:
        place, message = place._replace(row=1, column=1, end=2), f"{place.file}, row {place.row}: {message}"
    return span(place) | {"severity": finding.severity, "message": message}
