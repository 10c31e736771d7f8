"""What the VIC-20's KERNAL routines take, in microseconds as `Clock.now` counts them."""

# Printing
CHARACTER = 275
CONTROL_CODE = 229
CURSOR_STEP = 196
COLOUR_CODE = 176
COLOUR_TRIED = 10
NEW_LINE = 143
DELETE = 100
CELL_CLEARED = 20
ROW_CLEARED = 78
CELL_SCROLLED = 26
ROW_SCROLLED = 138
CELL_SHIFTED = 33
BLANK_SKIPPED = 13
SLOW_SCROLL = 419985

# The line editor
KEY_TAKEN = 38
KEY_EDITED = 37
CHARACTER_READ = 161

# Interrupts
KEY_SCAN = 1281
INTERRUPT_ENTRY = 30
INTERRUPT_EXIT = 20

# Machine code
KERNAL_CALL = 17
JUMP = 3
PLACE_CURSOR = 59
EMPTY_SCAN = 36
READ_CLOCK = 10

# Chosen, not measured: too short to wait for, yet a loop cannot flood the host with writes.
DRIVE = 20000
