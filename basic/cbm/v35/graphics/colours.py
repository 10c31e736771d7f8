"""The five colour sources: COLOR, RCLR and RLUM."""

from __future__ import annotations

from typing import Annotated

from basic.cbm.statements.mistakes import expect_more
from basic.cbm.v35.graphics import costs
from basic.cbm.v35.protocols import (
    BACKGROUND,
    BORDER,
    Graphics,
)
from basic.core.costs import Costs
from basic.core.words import Byte, Span, Vocabulary

words = Vocabulary[Costs]()

HUES, LUMINANCES = 16, 8

Source = Annotated[Byte, Span(BACKGROUND, BORDER)]
Hue = Annotated[Byte, Span(1, HUES)]
Luminance = Annotated[Byte, Span(0, LUMINANCES - 1)]


@words.rule(costs.COLOR, before=expect_more)
def color(graphics: Graphics, /, source: Source, hue: Hue, luminance: Luminance | None = None) -> None:
    graphics.set_colour(source, (LUMINANCES - 1 if luminance is None else luminance) * HUES + hue - 1)


@words.function("RCLR", costs.RCLR)
def rclr(graphics: Graphics, /, source: Source) -> Byte:
    return graphics.colour(source) % HUES + 1


@words.function("RLUM", costs.RCLR)
def rlum(graphics: Graphics, /, source: Source) -> Byte:
    return graphics.luminance(source)
