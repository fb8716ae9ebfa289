import re

from compare.runs import library
from studio.files.incoming import from_bytes
from studio.projects.access import Operator


def test_following_the_links_gives_each_entry_once_and_keeps_the_filter(api_for, project, queue):
    for name in ("pr-1", "pr-2", "other", "pr-3"):
        queue({"a.html": "<p>Hello</p>"}, trace_id=name)
    api, address, pages = api_for(project), "/api/v1/traces?q=pr-&limit=2", []

    while address:
        response = api.get(address)
        assert response["X-Total-Count"] == "3"
        pages.append([it["traceId"] for it in response.json()])
        address = "Link" in response and re.fullmatch('<(.+)>; rel="next"', response["Link"])[1]

    assert pages == [["pr-3", "pr-2"], ["pr-1"]]


def test_a_list_that_takes_page_numbers_also_links_to_the_next(api_for, project):
    library.add_files(Operator.AT_CONSOLE, project, [from_bytes(f"{name}.csv", b"id\n1\n") for name in "abc"])
    api = api_for(project)

    second = api.get("/api/v1/compare/files?page=2&limit=1")
    third = api.get(second["Link"][1:].partition(">")[0])

    assert [it["name"] for it in second.json() + third.json()] == ["b.csv", "a.csv"]
    assert "Link" not in third
