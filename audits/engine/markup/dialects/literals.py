"""String literals, as most template languages write them."""

STRING = r""""(?>[^"\\]|\\.)*+"|'(?>[^'\\]|\\.)*+'"""
