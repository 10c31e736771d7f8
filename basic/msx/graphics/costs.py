"""How long the graphics routines take, in microseconds. Their arguments and pixels are not included."""

# The statements, less what they draw
POSITION = 459
INK = 263
PSET = 303
PSET_COLOUR = 200  # when one is given
POINT = 1020
LINE = 319
CIRCLE = 1215
PAINT = 769
DRAW = 291
FIND_PIXEL = 128  # when the point of PSET is on the screen
READ_PIXEL = 247  # when that of POINT is

# Lines and boxes
LINE_START = 689
LINE_STEP = 107  # along the longer axis
LINE_SIDESTEP = 77  # along the shorter one
BOX_START = 598
BOX_ROW = 173

# CIRCLE
CIRCLE_POINT = 292
CIRCLE_SQUASH = 74  # more for each point of an ellipse
CIRCLE_CLIP = 169  # for each point of the arc
CIRCLE_MAP = 74  # for each of those that is on the screen
CIRCLE_ANGLE = 1935
CIRCLE_ASPECT = 796

# PAINT
PAINT_OVERHANG = 78  # for each pixel that it has to walk back

# DRAW
DRAW_COMMAND = 274
DRAW_SEARCH = 7  # for each command before it in the table
DRAW_NUMBER = 156
DRAW_DIGIT = 197
DRAW_SIGN = 122
DRAW_VARIABLE = 170
DRAW_SUBSTRING = 760
DRAW_MOVE = 44
DRAW_RELATIVE = 33
DRAW_SCALE_STEP = 18  # for each quarter of the scale

# Sprites
DEFINE_SPRITE = 704
READ_SPRITE = 349
SPRITE_BYTE = 20
SPRITE_BLANK_BYTE = 22
PUT_SPRITE = 397
PLACE_SPRITE = 284
COLOUR_SPRITE = 378
SHAPE_SPRITE = 371
