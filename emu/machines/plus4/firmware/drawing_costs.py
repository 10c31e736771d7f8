"""What drawing on the bitmap takes, in microseconds."""

PLOT = 358
PLOT_MULTICOLOUR = 390
PLOT_OUTSIDE = 77
LINE = 494
LINE_STEP = 94
LINE_DIAGONAL = 59  # more for a step that changes both coordinates
WIDE_STEP = 6  # more for a step of a line that is two pixels wide
CLEAR_BITMAP = 102631
