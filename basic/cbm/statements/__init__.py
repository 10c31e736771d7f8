"""The statements and functions that both BASICs have, by topic."""
