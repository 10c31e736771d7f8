"""The server's answers. Each is a few lines over the analysis."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import version

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from basic.authoring.findings import ERROR, Place
from emu.authoring.analysis import Analysis
from emu.authoring.review import Finding
from emu.lsp.documents import Document

PAUSE = 0.15  # seconds without a change before a text is checked

# The protocol's names for the analysis's kinds, which editors have colours for
TOKEN_TYPES = {
    "keyword": "keyword",
    "function": "function",
    "variable": "variable",
    "constant": "enumMember",
    "label": "namespace",
    "number": "number",
    "string": "string",
    "comment": "comment",
    "operator": "operator",
}
ITEM_KINDS = {
    "keyword": types.CompletionItemKind.Keyword,
    "variable": types.CompletionItemKind.Variable,
    "constant": types.CompletionItemKind.Constant,
    "label": types.CompletionItemKind.Reference,
}


class Server(LanguageServer):
    machine: str | None = None  # for listings, which are otherwise told by their text
    category: str | None = None

    def __init__(self) -> None:
        super().__init__("tenliner", version("tenliner"), types.TextDocumentSyncKind.Full)
        self._documents: dict[str, Document] = {}
        self._check: asyncio.TimerHandle | None = None

    def document(self, uri: str) -> Document:
        if uri not in self._documents:
            self._documents[uri] = Document(self.workspace, uri, self.machine, self.category)
        return self._documents[uri]

    def changed(self, uri: str) -> None:
        """A .ten source may include the file that changed, so those are all read again."""
        kept = (each for each in self._documents.values() if each.uri != uri and not each.analysis.is_ten)
        self._documents = {each.uri: each for each in kept}
        if self._check:
            self._check.cancel()
        self._check = asyncio.get_running_loop().call_later(PAUSE, self._publish)

    def _publish(self) -> None:
        for opened in list(self.workspace.text_documents.values()):
            document = self.document(opened.uri)
            found = [_diagnostic(document, finding) for finding in document.analysis.findings]
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(opened.uri, found, opened.version)
            )


server = Server()


def _diagnostic(document: Document, finding: Finding) -> types.Diagnostic:
    """One that is in an included file is shown on the row that names that file."""
    place, message = finding.place or Place(1, 1, 1), "\n".join(filter(None, [finding.message, finding.hint]))
    if place.file:
        rows = enumerate(document.analysis.rows, 1)
        row, text = next(((row, text) for row, text in rows if f'"{place.file}"' in text), (1, ""))
        place, message = Place(row, 1, len(text) + 1), f"{place.file}:{place.row}:{place.column}: {message}"
    severity = (
        types.DiagnosticSeverity.Error if finding.severity == ERROR else types.DiagnosticSeverity.Warning
    )
    return types.Diagnostic(document.range(place), message, severity, source="tenliner")


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(params: types.DidOpenTextDocumentParams) -> None:
    server.changed(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def edited(params: types.DidChangeTextDocumentParams) -> None:
    server.changed(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(params: types.DidSaveTextDocumentParams) -> None:
    server.changed(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    server.changed(params.text_document.uri)
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))


@server.feature(
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend([*TOKEN_TYPES.values()], [])
)
def colours(params: types.SemanticTokensParams) -> types.SemanticTokens:
    """Five numbers for each word, whose place counts from the word before."""
    document = server.document(params.text_document.uri)
    numbers: list[int] = []
    last = types.Position(0, 0)
    for place, kind in document.analysis.colours():
        extent = document.range(place)
        start, rows = extent.start, extent.start.line - last.line
        columns = start.character - (0 if rows else last.character)
        numbers += [rows, columns, extent.end.character - start.character, [*TOKEN_TYPES].index(kind), 0]
        last = start
    return types.SemanticTokens(numbers)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def hover(params: types.HoverParams) -> types.Hover | None:
    document = server.document(params.text_document.uri)
    text = document.analysis.help_at(*document.cursor(params.position))
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None


@server.feature(types.TEXT_DOCUMENT_COMPLETION)
def completion(params: types.CompletionParams) -> list[types.CompletionItem]:
    document = server.document(params.text_document.uri)
    offered = document.analysis.completions(*document.cursor(params.position))
    return [
        types.CompletionItem(text, kind=ITEM_KINDS[kind], detail=detail) for text, kind, detail in offered
    ]


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> types.Location | None:
    document = server.document(params.text_document.uri)
    place = document.analysis.definition(*document.cursor(params.position))
    return document.location(place) if place else None


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def references(params: types.ReferenceParams) -> list[types.Location]:
    document = server.document(params.text_document.uri)
    term = document.analysis.term_at(*document.cursor(params.position))
    uses = document.analysis.uses(term) if term else []
    return [
        document.location(use.place) for use in uses if params.context.include_declaration or not use.defines
    ]


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def symbols(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    document = server.document(params.text_document.uri)
    kinds = {"label": types.SymbolKind.Function, "constant": types.SymbolKind.Constant}
    return [
        types.DocumentSymbol(
            document.analysis.text(place), kinds[kind], document.range(place), document.range(place)
        )
        for place, kind, _, defines, *_ in document.analysis.terms
        if defines and not place.file
    ]


@server.feature(types.TEXT_DOCUMENT_RENAME)
def rename(params: types.RenameParams) -> types.WorkspaceEdit:
    document = server.document(params.text_document.uri)
    try:
        edits = document.analysis.rename(*document.cursor(params.position), params.new_name)
    except ValueError as error:
        raise JsonRpcException(
            f"It cannot be renamed: {error}.", types.LSPErrorCodes.RequestFailed.value
        ) from None
    changes = defaultdict(list)
    for place, text in edits:
        changes[document.uri_of(place.file)].append(types.TextEdit(document.range(place), text))
    return types.WorkspaceEdit(dict(changes))


@server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
def inlay_hints(params: types.InlayHintParams) -> list[types.InlayHint]:
    document = server.document(params.text_document.uri)
    return [
        types.InlayHint(document.range(place).end, text, tooltip=typed, padding_left=True)
        for place, text, typed in _lengths(document.analysis)
        if params.range.start.line < place.row <= params.range.end.line + 1
    ]


@server.feature(types.TEXT_DOCUMENT_CODE_LENS)
def code_lenses(params: types.CodeLensParams) -> list[types.CodeLens]:
    """The same lengths, for an editor that has no inlay hints."""
    document, abilities = server.document(params.text_document.uri), server.client_capabilities.text_document
    lengths = [] if abilities and abilities.inlay_hint else _lengths(document.analysis)
    return [types.CodeLens(document.range(place), types.Command(text, "")) for place, text, _ in lengths]


def _lengths(analysis: Analysis) -> Iterator[tuple[Place, str, str]]:
    """For each line: the row where it starts, what to show there, and its shortest form."""
    for number, length, room, row, typed in analysis.lines:
        if row:
            text = f"line {number}: " * analysis.is_ten + f"{length}/{analysis.limit}"
            place = Place(row, 1, len(analysis.rows[row - 1]) + 1)
            yield place, text + f", {-room} too many" * (room < 0), typed
