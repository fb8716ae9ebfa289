"""Tells whether a package's missing sheet could have changed how a page looks."""

import re
from collections.abc import Iterable

from audits.engine.markup.styles.files import Missing
from audits.engine.markup.tree import Element

# These style bare elements, or have classes with everyday names. Any other package styles a widget of its own.
FRAMEWORK = re.compile(
    r"boot(?:strap|swatch)|bulma|foundation|material|semantic|fomantic|uikit|pico|tabler(?!/icons)|coreui|admin-?lte"
    r"|vuetify|quasar|buefy|element-|antd|ant-design|ng-zorro|nebular|prime(?!icons)|mantine|carbon|clr/|ionic|daisyui"
    r"|flowbite|govuk|uswds|nhsuk|patternfly|tachyons|purecss|mudblazor|radzen|fluent|blazorise|nuxt/ui|heroui|nextui"
    r"|theme|design|(?<!jquery-)\bui\b|\bstyles?$",
    re.IGNORECASE,
)
WORD = re.compile(r"[a-z]{4,}")
COMMON_WORDS = {
    "react",
    "angular",
    "core",
    "dist",
    "blazor",
    "blazored",
    "animate",
}


def matters(missing: Missing, elements: Iterable[Element]) -> bool:
    """A widget's sheet matters to a page that has a class or a tag with a word of the package's name in it."""
    if missing.package is None or FRAMEWORK.search(missing.package):
        return True
    words = set(WORD.findall(missing.package.lower())) - COMMON_WORDS
    names = " ".join(f"{it.tag} {it.attributes.get('class', '')}" for it in elements).lower()
    return any(re.search(rf"\b{word[:6]}", names) for word in words)
