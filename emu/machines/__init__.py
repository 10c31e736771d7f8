"""A package for each machine, and what they are all built from."""
