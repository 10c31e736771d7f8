"""The handlers and generators that every dialect starts from."""

from basic.compiler import expressions, flow, printing
from basic.core.words import Vocabulary
from basic.statements import common, data, functions, replies

SHARED = Vocabulary.join(
    expressions.words, flow.words, printing.words, common.words, data.words, functions.words, replies.words
)
