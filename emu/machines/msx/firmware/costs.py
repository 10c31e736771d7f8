"""What the BIOS takes, in microseconds on a PAL machine, with its ordinary interrupts included."""

# The processor
THOUSAND_CYCLES = 299
INTERRUPT = 1240  # an ordinary one, which every other figure has its share of
HOOK = 20
BIOS_CALL = 15  # an entry that does next to nothing

# Video
VRAM_ACCESS = 28
VDP_REGISTER = 33
FILL_BYTE = 19
COPY_BYTE = 17
FONT_LOAD = 288385
NAME_BYTE = 9
SPRITE_RESET = 6310
SET_REGISTERS = 680

# Drawing in SCREEN 2
PIXEL_STEP = 40
SET_PIXEL = 285
RECOLOUR = 95  # more, when a cell has to take the colour on
FILL_ROW = 68
FILL_CELL = 139
FILL_PART_OF_CELL = 258
PASS_PIXEL = 259  # to step to it and read it
SCAN_PIXEL = 290  # of a run that PAINT fills
PAINT_RUN = 1322

# Drawing in SCREEN 3
SET_BLOCK = 210
FILL_BLOCK = 279
PASS_BLOCK = 223
SCAN_BLOCK = 234
PAINT_BLOCK_RUN = 842
PAINT_BLOCK = 210  # for each one that changes

# Text on those screens
GRAPHIC_CHARACTER = 507
GLYPH = 1719
GLYPH_ROW = 49
GLYPH_PAGE = 160  # for each 16 KB below the font, which reading it from its slot counts through
GLYPH_PIXEL = 104

# The console
CHARACTER = 423
CONTROL_CODE = 455
UNSEEN_CHARACTER = 50  # in a graphics mode
GRAPHIC_PREFIX = 235
CURSOR = 1033
ROW_MOVED = 345
CELL_MOVED = 34
ROW_ERASED = 80
CELL_ERASED = 17
FUNCTION_KEYS = 3500

# The editor
EDITOR_KEY = 377
CELL_READ = 189
CELL_SHIFTED = 285

# The keyboard and the joysticks
KEY_POLL = 75
KEY_TAKEN = 154
KEY_CLICK = 55
STICK = 60
STICK_PORT = 25  # more than for the cursor keys
TRIGGER_PORT = 45
PADDLE = 3200

# Sound
PSG_REGISTER = 12
SOUND_RESET = 1502
BEEP = 41998

# The disk
DRIVE = 20000  # chosen, not measured: too short to wait for, yet a loop cannot flood the host with writes
