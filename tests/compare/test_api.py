import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from studio.cli import main
from tests.compare.comparing import CHANGED, work
from tests.compare.files import SALES


@pytest.fixture
def api(api_for, project):
    return api_for(project)


def add(api, name, content, to="/api/v1/compare/files"):
    return api.post(to, {"file": SimpleUploadedFile(name, content.encode())}).json()["id"]


def post(api, path, **body):
    return api.post(f"/api/v1/{path}", body, content_type="application/json")


def test_the_api_the_page_and_the_command_give_the_same_result(api, signed_in_as, tmp_path, capsys):
    source, target = add(api, "a.csv", SALES), add(api, "b.csv", CHANGED)
    made = post(api, "comparisons", source=source, targets=[target], options={"groupBy": ["region"]}).json()
    address = f"/api/v1/comparisons/{made['id']}/downloads/comparison.json"
    assert (made["ended"], api.get(address).status_code) == (False, 409)
    work()
    text = api.get(address).text
    assert text == signed_in_as("viewer").get(f"{made['studioView']}downloads/comparison.json").text
    for name, content in (("a.csv", SALES), ("b.csv", CHANGED)):
        (tmp_path / name).write_text(content)
    main(["compare", str(tmp_path / "a.csv"), str(tmp_path / "b.csv"), "--group-by", "region", "--format", "json"])
    [ours], [commands] = (
        json.loads(it)["targets"] for it in (text.replace(source, "s1").replace(target, "t1"), capsys.readouterr().out)
    )
    assert (ours["comparison"], ours["version"]) == (commands["comparison"], commands["version"])


def test_a_pipeline_saves_cancels_retries_and_runs_again(api):
    source, target = add(api, "a.csv", SALES), add(api, "b.csv", CHANGED)
    path = f"comparisons/{post(api, 'comparisons', source=source, targets=[target]).json()['id']}"
    assert post(api, f"{path}/targets/{target}/retry").status_code == 409
    assert post(api, f"{path}/cancel").json()["targets"][0]["status"] == "cancelled"
    assert post(api, f"{path}/targets/{target}/retry", key=["stores"]).json()["targets"][0]["status"] == "queued"
    post(api, f"{path}/save", name="Monthly")
    newer = add(api, "c.csv", SALES, f"/api/v1/compare/files/{target}/versions")
    again = post(api, f"{path}/again").json()
    work()
    [saved] = api.get("/api/v1/comparisons?saved=true").json()
    assert saved["targets"][0].items() >= {"differs": True, "changed": True}.items()
    assert (
        api.get(f"/api/v1/comparisons/{again['id']}").json()["targets"][0].items()
        >= {"id": newer, "differs": False}.items()
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"source": "f1"}, "targets"),
        ({"source": "f998", "targets": ["f999"]}, "“f998” was not found"),
        ({"source": "f1", "targets": ["f2"], "options": {"tolerance": "some"}}, "tolerance"),
        ({"source": "f1", "targets": ["f2"], "options": {"keys": []}}, "keys"),
    ],
)
def test_a_wrong_request_names_its_fault(api, body, cause):
    response = post(api, "comparisons", **body)
    assert response.status_code == 400 and cause in response.json()["detail"]
