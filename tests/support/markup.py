PAGE = '<!doctype html>\n<html lang="en">\n<head>\n<title>Ferries</title>\n</head>\n<body>\n{}\n</body>\n</html>\n'


def page(content, head="", before=""):
    """A page with no fault of its own. `content` begins on line 5."""
    return (
        f'<!doctype html>\n<html lang="en">\n<head><title>Ferries</title>{head}</head>\n'
        f"<body>{before}<main><h1>Ferries</h1>\n{content}\n</main></body></html>\n"
    )
