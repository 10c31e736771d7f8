"""The subcommands. Each is a module here, with `add_arguments(parser)` and `main(options)`.

A module is imported only when its command is the one wanted, and its docstring heads its `--help`.
"""

# Each one's name, its arguments and what it does, as `tenliner --help` lists them
COMMANDS = {
    "run": ("FILE", "run a file or a bundled program, or browse a folder"),
    "list": ("FILE", "print a program's listing"),
    "convert": ("IN OUT", "write it in another format"),
    "check": ("FILE...", "contest category, line lengths and mistakes"),
    "pack": ("SOURCE OUT", "turn readable source into a ten-liner"),
    "entry": ("FILE OUT.zip", "make the contest submission"),
    "help": ("KEYWORD", "a keyword's syntax and meaning"),
    "lsp": ("", "the language server, for editors"),
    "web": ("[FILE]", "the playground, in your browser"),
    "share": ("[FILE] OUT", "write a site that plays it"),
    "profile": ("FILE", "where the real machine's time goes"),
}
