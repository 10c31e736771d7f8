"""File formats, a module for each: bytes in, bytes out."""
