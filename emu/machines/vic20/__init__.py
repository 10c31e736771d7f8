"""The Commodore VIC-20."""
