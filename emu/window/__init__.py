"""The window. This is the only package that imports pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "tenliner")
os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "tenliner")
# Or Windows stretches the window, and blurs it, on a screen that is set above 100%.
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
