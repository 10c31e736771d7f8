"""The VIC-20's programs as files."""
