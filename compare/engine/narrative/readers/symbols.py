"""What a character of a symbol font shows. Office stores the font's own code, often plus 0xF000."""

FONT_CODES = range(0xF000, 0xF100)
# From code 0x20 and from 0xA1, in the order of Adobe's Symbol encoding.
_LOWER = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
_UPPER = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
FONTS: dict[str, dict[int, str]] = {
    "symbol": dict(enumerate(_LOWER, 0x20)) | dict(enumerate(_UPPER, 0xA0)),
    "wingdings": dict(zip(b" (*JKLlmnoqux\x9f\xa7\xa8\xd8", " ☎✉☺😐☹●❍■□❑◆⌧•▪☐➢", strict=True))
    | dict(zip(b"\xdf\xe0\xe1\xe2\xe7\xe8\xe9\xea\xf0\xfb\xfc\xfd\xfe", "←→↑↓⬅➔⬆⬇⇨✗✓☒☑", strict=True)),
    "wingdings 2": dict(zip(b" OPQRST\xa3", " ✗✓☒☑☒☒☐", strict=True)),
    "wingdings 3": {0x20: " "},
    "webdings": {0x20: " "},
    "mt extra": {0x20: " "},
}


def is_symbol_font(font: str) -> bool:
    return font.casefold() in FONTS


def symbol(font: str, code: int) -> str | None:
    """None if it is not known what the font draws there."""
    if is_symbol_font(font) and (code < 0x100 or code in FONT_CODES):
        return FONTS[font.casefold()].get(code & 0xFF)
    return chr(code) if code < 0xD800 or 0xF8FF < code < 0x110000 else None


def unknown_symbol(font: str, code: int) -> str:
    return f"[{font} {code & 0xFF if code in FONT_CODES else code}]"
