"""The statements and functions that mean the same in every dialect."""
