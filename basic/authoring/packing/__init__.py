"""From an outline to ten lines. `pack` runs the other modules in this order:

rename (short names), embed (art), golf and loops (shorter statements), chunks (where a line may break),
layout (where it does), crunch (the text).
"""
