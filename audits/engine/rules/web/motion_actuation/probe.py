from audits.engine.probes.probing import Probing, probe

MOTION = {"page:devicemotion", "page:deviceorientation"}


@probe(order=160, needs="scripts", check="motion")
async def move_device(probing: Probing) -> None:
    """Scripts that only measure visitors listen too, and change nothing."""
    if probing.listeners & MOTION:
        probing.changed_page = True
        if await probing.tab.call("moveDevice"):
            await probing.report("motion-actuation", await probing.tab.call("bodyHandle"), undecided=True)
