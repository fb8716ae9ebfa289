from audits.engine.probes.probing import Probing, probe

NARROW = (320, 256)  # 1280 by 1024 at 400%


@probe(order=50, needs="reflow", check="reflow")
async def reflow(probing: Probing) -> None:
    async with probing.tab.resized(*NARROW):
        await probing.gather("overflowing")
