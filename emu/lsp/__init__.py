"""The language server: `emu.authoring.analysis`, spoken as the Language Server Protocol."""
