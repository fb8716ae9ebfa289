from audits.engine.probes.probing import SCRIPT_MILLISECONDS, Probing, probe

SENTINEL_MILLISECONDS = 1000  # as ACT 6cfa84 allows
MOST_SENTINELS = 4


@probe(order=100, needs="keys", check="keyboard")
async def hidden_focus(probing: Probing) -> None:
    """Drops the failure for a focus sentinel, which passes focus on at once. axe cannot tell one from a control."""
    tab = probing.tab
    hidden = [it for it in probing.inspection.observations if it.rule == "aria-hidden-focus" and it.frame is None]
    may_pass_on = bool(probing.listeners & {"focus", "focusin"})
    for observation in [it for it in hidden if may_pass_on or not it.decided][:MOST_SENTINELS]:
        probing.changed_page = True
        if not await tab.call("focusWithin", observation.handle):
            continue
        for wait in (SCRIPT_MILLISECONDS, SENTINEL_MILLISECONDS * may_pass_on):
            await tab.call("focusAfter", wait)
            if not await tab.call("holdsFocus", observation.handle):
                probing.inspection.observations.remove(observation)
                break
        else:
            observation.decided = observation.decided or not tab.missing_scripts
