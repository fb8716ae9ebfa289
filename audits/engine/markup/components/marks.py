"""How a dialect tells later steps what only it knows about an element."""

import re
import zlib

# On a component that a package exports: "package:Export", such as "@radix-ui/react-dialog:Content".
ORIGIN = "data-a11y-from"
RENDERS_NOTHING = "Microsoft.AspNetCore.Components:ComponentBase"  # as the origin of a class that only extends this
# On an element that stays in the page around a followed component, as Angular's do: the path of that one's template.
HOST = "data-a11y-host"
# On the host in a component's own audit. It is there for context, and is judged at each use.
OWN_HOST = "data-a11y-own-host"
# The tag around a named slot, or markup in a prop, of a component that is not followed. Its `name` says which.
SLOT = "a11y-slot"
# On an element that a library styles: its colours and size are unknown, and not the browser's defaults.
# Its value is "fill" if the library also paints a colour behind the content.
STYLED = "data-a11y-styled"
SURFACE = "surface"  # in place of "fill", where that colour is the one that the theme has for cards
# A custom property. Where it has a value, the page has the rules by which the library colours the element.
DESCRIBED = "--a11y-described"
# On an element whose class is made at run time, where `style` has all the colours that this class would give.
COLOURS_INLINE = "data-a11y-colours-inline"
MODULE_SUFFIX = re.compile(r"_[0-9a-f]{8}$")


def module_class(sheet: str, name: str) -> str:
    """The name of a CSS module's class in the page. Two modules may use one name for different things."""
    return f"{name}_{zlib.crc32(sheet.encode()):08x}"
