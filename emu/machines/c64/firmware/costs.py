"""What the C64's KERNAL routines take, in microseconds as `Clock.now` counts them."""

# Printing
CHARACTER = 277
CONTROL_CODE = 327
CURSOR_STEP = 199
COLOUR_CODE = 183
COLOUR_TRIED = 12
NEW_LINE = 196
DELETE = 100
CELL_CLEARED = 38
ROW_CLEARED = 93
CELL_SCROLLED = 30
ROW_SCROLLED = 165
CELL_SHIFTED = 38
BLANK_SKIPPED = 15
SLOW_SCROLL = 500310

# The line editor
KEY_TAKEN = 46
KEY_EDITED = 44
CHARACTER_READ = 141

# Interrupts
KEY_SCAN = 1581
INTERRUPT_ENTRY = 36
INTERRUPT_EXIT = 24

# Machine code
KERNAL_CALL = 20
JUMP = 3
PLACE_CURSOR = 102
EMPTY_SCAN = 45
READ_CLOCK = 13

# Chosen, not measured: too short to wait for, yet a loop cannot flood the host with writes.
DRIVE = 20000
