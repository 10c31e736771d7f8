"""The MSX's programs as text, as files and on tape, and the names of its files."""
