#!/usr/bin/env python
"""The `a11y-studio` commands, and Django's own under their usual names."""

import sys

from studio.cli import COMMANDS, main

if __name__ == "__main__":
    words = sys.argv[1:]
    is_ours = not words or words[0] in COMMANDS or words[0].startswith("-")
    sys.exit(main(words if is_ours else ["manage", *words]))
