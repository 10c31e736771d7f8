"""The Plus/4's KERNAL, where it is not that of every Commodore."""
