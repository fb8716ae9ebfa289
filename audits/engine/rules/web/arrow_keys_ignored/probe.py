from audits.engine.browser.settling import REQUEST_SECONDS
from audits.engine.probes.probing import SCRIPT_MILLISECONDS, Probing, probe


@probe(order=120, needs="keys", check="keyboard")
async def arrow_keys(probing: Probing) -> None:
    tab = probing.tab
    for widget in await tab.call("rovingWidgets"):
        probing.changed_page = True
        await tab.call("focusWithin", widget)
        before = await tab.call("widgetState", widget)
        for key in ("ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"):
            await tab.press(key)
            await tab.call("focusAfter", SCRIPT_MILLISECONDS)
            if tab.traffic.pending:  # the server may draw the next item
                await tab.traffic.wait(REQUEST_SECONDS)
                await tab.call("focusAfter", SCRIPT_MILLISECONDS)
            if await tab.call("widgetState", widget) != before:
                break
        else:
            await probing.report("arrow-keys-ignored", widget)
