"""What the graphics take, in microseconds on a PAL machine with its screen on."""

# Statements and functions, without their arguments or their drawing
GRAPHIC = 90
GRAPHIC_SWITCH = 36  # more when the mode changes
GRAPHIC_CLR = 232
SCNCLR = 48
COLOR = 95
SCALE = 70
CHAR = 501
LOCATE = 64
DRAW_AT = 205
DRAW_TO = 125
BOX = 2094
CIRCLE = 2570
PAINT = 505
SSHAPE = 1043
GSHAPE = 65
RDOT = 458
RDOT_SOURCE = 511
RCLR = 772
RGR = 744

# Arguments
AREA = 172
CARTESIAN = 1111
POLAR = 823
SCALING = 1013

# Angles
ANGLE_QUADRANT = 9  # for each right angle in it
ANGLE_INTERPOLATION = 315  # unless it is a multiple of ten degrees
PRODUCT = 665  # of a length and a sine that is not one
PRODUCT_BIT = 14  # for each one in that sine

# Figures
BOX_OUTLINE = 1029
BOX_SWEEP = 455  # for each line of a filled box
CIRCLE_POINT = 590
PAINT_RUN = 594
PAINT_CLIMB = 223  # for each pixel from a seed to the top of its run
PAINT_LOOK = 751  # for each pixel: at its neighbours
SSHAPE_LINE = 223
SSHAPE_BYTE = 303
GSHAPE_LINE = 101
GSHAPE_PIXEL = 172
GSHAPE_LOOK = 135  # more for a pixel that is on the screen

# Text
CHAR_TEXT = 83
CHAR_PRINTED = 23  # for each character, besides what the screen editor takes
CHAR_DRAWN = 543
CHAR_DRAWN_MULTICOLOUR = 716

# Memory
MOVE = 858
MOVE_UP_BYTE = 61
MOVE_DOWN_PAGE = 9612
