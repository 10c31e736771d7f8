"""Statements and functions, by topic."""
