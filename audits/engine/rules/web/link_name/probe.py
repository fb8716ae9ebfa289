from audits.engine.probes.probing import Probing, probe

PHONE = (375, 667)


@probe(order=45, needs="hiddenNames", check="reflow")
async def names_on_phones(probing: Probing) -> None:
    async with probing.tab.resized(*PHONE):
        await probing.gather("lostNames")
