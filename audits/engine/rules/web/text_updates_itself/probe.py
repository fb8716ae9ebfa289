from audits.engine.browser.settling import LONGEST_RUNNING_MILLISECONDS
from audits.engine.probes.probing import Probing, probe

WATCHED_MILLISECONDS = 20_000  # of virtual time
MOST_STEPS = 40


@probe(order=170, needs="scripts", check="motion")
async def let_time_pass(probing: Probing) -> None:
    """The page's first five seconds have passed, so whatever still changes goes on for longer than 2.2.2 allows."""
    tab = probing.tab
    await tab.clock("hold")
    await tab.call("watchText")
    for _ in range(MOST_STEPS):
        if not await tab.clock("advance", WATCHED_MILLISECONDS):
            break
        probing.changed_page = True
        if await tab.call("hasRestlessText"):
            break
    await probing.gather("restlessText")
    await tab.clock("run", LONGEST_RUNNING_MILLISECONDS)
