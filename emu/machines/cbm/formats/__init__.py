"""The Commodores' programs as text and as files, and the names of their files."""
