"""All of BASIC 2's statements and functions."""

from basic.cbm.v2 import statements
from basic.cbm.vocabulary import COMMODORE
from basic.core.words import Vocabulary

WORDS = Vocabulary.join(COMMODORE, statements.words)
