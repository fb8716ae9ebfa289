from audits.traces.views.home import CARDS_SHOWN


def names_on(response):
    return [card.project.name for card in response.context["cards"]]


def test_many_projects_are_paged_and_found_by_name(project, other_project, people, signed_in_as):
    for number in range(CARDS_SHOWN):
        depot = project.tenant.projects.create(slug=f"depot-{number}", name=f"Dépôt {number:02}")
        depot.memberships.create(user=people["viewer"], role="viewer")
    viewer = signed_in_as("viewer")

    assert len(names_on(viewer.get("/"))) == CARDS_SHOWN
    assert names_on(viewer.get("/?page=2")) == ["Shop"]
    assert names_on(viewer.get("/", {"q": " DÉPÔT 03"})) == ["Dépôt 03"]
    nothing = viewer.get("/", {"q": other_project.key})
    assert (names_on(nothing), "Show all" in nothing.text) == ([], True)
