from audits.engine.probes.probing import Probing, probe


@probe(order=15, needs="pictures", check="images of text")
async def text_in_images(probing: Probing) -> None:
    await probing.gather("picturesOfText")
