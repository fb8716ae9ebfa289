from audits.engine.probes.probing import FADE_MILLISECONDS, Probing, probe


@probe(order=140, needs="keys", check="keyboard")
async def dialogs(probing: Probing) -> None:
    tab = probing.tab
    for opener in await tab.call("dialogOpeners"):
        probing.changed_page = True
        await tab.call("focus", opener)
        await tab.press("Enter")
        await tab.call("focusAfter", FADE_MILLISECONDS)
        if (dialog := await tab.call("modalDialog")) is None:
            continue
        if not await tab.call("holdsFocus", dialog):
            return await probing.report("dialog-focus", dialog)
        await tab.press("Escape")
        stop = await tab.call("focusAfter", FADE_MILLISECONDS)
        if await tab.call("modalDialog") is not None:
            return None
        if stop is None:
            shown_at = dialog if await tab.call("isConnected", dialog) else opener
            await probing.report("dialog-focus", shown_at, reason="not-given-back")
    return None
