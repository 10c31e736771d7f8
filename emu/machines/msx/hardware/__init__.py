"""The MSX1's circuit board: the chips, and the slots and ports that join them."""
