"""How large an input may be. Below these the cost is linear; past them the refusal comes at once."""

MEGABYTE = 1024 * 1024
MAX_FILE_MEGABYTES = 200
"""Also what an Excel file may unpack to."""
MAX_ROWS = 1_000_000
"""Also the most lines in a text file, below its header."""
MAX_CONLL_LINES = 10_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_CELL_LENGTH = 131_072
"""The default of Python's csv module, applied to every format."""
MAX_PER_ROW = 64
"""New rows made from one original."""
