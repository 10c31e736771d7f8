"""The statements and functions that only BASIC 3.5 has, or has in its own way."""
