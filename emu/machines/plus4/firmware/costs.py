"""What the KERNAL's routines take, in microseconds as `Clock.now` counts them."""

# Printing
CHARACTER = 290
CONTROL_CODE = 291
CURSOR_STEP = 178  # left or right
COLOUR_CODE = 210
COLOUR_TRIED = 10
NEW_LINE = 410
DELETE = 600
BLANK_SKIPPED = 68  # in looking for the end of a line
CELL_CLEARED = 25
ROW_CLEARED = 160  # besides its cells, which tells in a narrow window
CELL_SCROLLED = 29
ROW_SCROLLED = 200
CELL_SHIFTED = 200  # by insert and delete
SLOW_SCROLL = 407745  # while the Commodore key is held

# The line editor
KEY_TAKEN = 60
KEY_EDITED = 122
CHARACTER_READ = 257

# Interrupts. An ordinary one with no key down is part of every other cost.
KEY_SCAN = 1966
INTERRUPT_ENTRY = 26
INTERRUPT_EXIT = 20

# Machine code
KERNAL_CALL = 19
JUMP = 3
PLACE_CURSOR = 167
EMPTY_SCAN = 45
READ_CLOCK = 8

# Chosen, not measured: too short to wait for, yet a loop cannot flood the host with writes.
DRIVE = 20000
