import html
import re

# Python refuses to read a number of over 4,300 digits. Any of eight or more is past the last character anyway.
LONG_NUMBER = re.compile(r"&#(?=[0-9]{9})0*+([0-9]{0,8}+)[0-9]*+")


def unescape(text: str) -> str:
    """Text with its character references decoded."""
    if "&" not in text:
        return text
    return html.unescape(LONG_NUMBER.sub(lambda found: f"&#{found[1] or 0}", text))
