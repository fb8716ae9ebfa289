"""Settings that both the command line and the server need, read from the environment without Django."""

import os

CROSS_FORMAT_VARIABLE = "A11Y_STUDIO_ENABLE_CROSS_FORMAT_COMPARE"


def cross_format_enabled() -> bool:
    return os.environ.get(CROSS_FORMAT_VARIABLE, "").lower() not in ("0", "false", "off", "no")
