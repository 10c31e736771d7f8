"""BASIC 2's tokens."""

from basic.cbm.tokens import numbered

KEYWORDS = numbered()
TOKENS = {keyword: token for token, keyword in KEYWORDS.items()}
