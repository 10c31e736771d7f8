"""The look of a television: pixels that blend along a line, dark gaps between lines, and dimmer corners."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
import pygame

GAP_DARKNESS = 0.42
CORNER_DARKNESS = 0.3
GLOW = 48  # of 255: light that bright pixels spill into the gaps


def television(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """The picture at this size, whose height is a whole multiple of its own."""
    doubled = pygame.transform.scale(picture, (2 * picture.width, picture.height))
    blended = pygame.transform.smoothscale(doubled, (size[0], picture.height))
    lit = pygame.transform.scale(blended, size)
    lit.blit(_mask(size, size[1] // picture.height), special_flags=pygame.BLEND_MULT)
    blended.fill((GLOW, GLOW, GLOW), special_flags=pygame.BLEND_MULT)
    lit.blit(pygame.transform.scale(blended, size), special_flags=pygame.BLEND_ADD)
    return lit


@lru_cache(maxsize=1)
def _mask(size: tuple[int, int], scale: int) -> pygame.Surface:
    x, y = (np.linspace(-1, 1, length) for length in size)
    from_middle = np.abs(np.arange(size[1]) % scale - (scale - 1) // 2) / max(scale // 2, 1)
    lines = 1 - GAP_DARKNESS * from_middle**2
    corners = 1 - CORNER_DARKNESS * (np.add.outer(x**2, y**2) / 2) ** 2
    mask = pygame.Surface(size)
    pygame.surfarray.blit_array(
        mask, ((255 - GLOW // 2) * lines * corners).astype(np.uint8)[..., None].repeat(3, 2)
    )
    return mask
