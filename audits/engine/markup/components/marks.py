"""How a dialect tells later steps what only it knows about an element."""

import zlib

# On a component that a package exports: "package:Export", such as "@radix-ui/react-dialog:Content".
ORIGIN = "data-a11y-from"
# On an element that stays in the page around a followed component, as Angular's do: the path of that one's template.
HOST = "data-a11y-host"


def module_class(sheet: str, name: str) -> str:
    """The name of a CSS module's class in the page. Two modules may use one name for different things."""
    return f"{name}_{zlib.crc32(sheet.encode()):08x}"
