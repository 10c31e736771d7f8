"""BASIC 3.5's `NumberCosts`, in microseconds. They were measured operand by operand, and are not fitted."""

# Averages over small whole operands, for compiled code that does the sum itself.
ADD_WHOLE = 225
SUBTRACT_WHOLE = 285

# Operators.
ADD = 124
SUBTRACT = 183
ADD_ZERO = 43
ADD_ALIGN = 40
ADD_NORMALISE = 41
MULTIPLY_WHOLE = 980
MULTIPLY = 678
MULTIPLY_BYTE = 181
MULTIPLY_BIT = 32
DIVIDE = 1487
DIVIDE_BIT = 40
ZERO_OPERAND = 21
COMPARE = 60

# Text.
READ = 170
READ_DIGIT = 428
READ_LATER_DIGIT = 381
READ_NORMALISE = 27
READ_ALIGN_BIT = 42
READ_ALIGN_BYTE = 70
READ_TIMES_TEN = 366
READ_TENTH = 1860
FORMAT_ZERO = 50
FORMAT = 3586
FORMAT_FRACTION = 2118
FORMAT_TIMES_TEN = 417
FORMAT_TENTH = 2559

# Functions, besides the operators that they use.
SIN = 3153
TAN = 5586
ATN = 3474
LOG = 2087
EXP = 2575
POWER = 352

# RND, in full.
RND = 2972
RND_RESEED = 251
