from audits.engine.browser.locate import find_browser, missing_browser_message


def browser_problem() -> str | None:
    return None if find_browser() else missing_browser_message()
