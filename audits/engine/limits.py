"""Limits on what one audit reads. docs/limits.md states them for users."""

MEBIBYTE = 1024 * 1024

MAX_FILES = 20_000
MAX_MARKUP_BYTES = 5 * MEBIBYTE
MAX_RESOURCE_BYTES = 25 * MEBIBYTE
MAX_DOCUMENT_BYTES = 500 * MEBIBYTE
MAX_ELEMENT_DEPTH = 400  # Chromium flattens the tree past 512, which would misplace findings
MAX_TEMPLATE_DEPTH = 100
MAX_PICTURES_PER_FILE = 40
MAX_TEMPLATE_PIECES = 200_000
MAX_VARIANTS = 200
MAX_THEMED_VARIANTS = 600  # those variants again, in the page's other themes
FILE_SECONDS = 60.0  # for each step of one rendering
MOST_LOSSES = 4  # of the browser during one file, before the file fails
SECOND_TRY_FACTOR = 2  # by which the deadline grows after a time-out

MAX_COMPONENT_DEPTH = 8
MAX_EXPANDED_CHARACTERS = 400_000  # of the components' definitions, counted at each use, for one file
MAX_NESTED_CHARACTERS = 30_000  # the same, for those that one of the file's own calls brings with it

MAX_BUILD_SECONDS = 120  # for one stylesheet, with all that it imports
MAX_BUILD_MEBIBYTES = 1024
MAX_FETCH_SECONDS = 120  # for one package
MAX_PACKAGE_BYTES = 100 * MEBIBYTE
MAX_UNPACKED_BYTES = 500 * MEBIBYTE
