import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from audits.models import Run
from tests.support.samples import CLEAN, SITE, as_bytes, zipped


def send(client, files, **fields):
    uploads = [SimpleUploadedFile("file", as_bytes(content)) for content in files.values()]
    form = {"project": "north/shop", "files": uploads, "paths": json.dumps(list(files))}
    return client.post("/audits/new/", form | fields)


def inputs():
    return dict(Run.objects.get().inputs.values_list("path", "is_target"))


def test_a_folder_keeps_its_paths_and_its_supporting_files(signed_in_as):
    files = SITE | {".gitignore": "draft.html", "draft.html": CLEAN, "Card.vue": "<template><p>Hi</p></template>"}

    send(signed_in_as("developer"), {f"site/{path}": content for path, content in files.items()})

    assert inputs() == {path: path in ("pages/about.html", "Card.vue") for path in files}
    assert Run.objects.get().trace.title == "site"


def test_a_zip_is_unpacked(signed_in_as):
    send(signed_in_as("developer"), {"site.zip": zipped(SITE)})

    assert inputs() == {"pages/about.html": True, "css/site.css": False}


def test_a_folder_may_have_thousands_of_files(signed_in_as):
    send(signed_in_as("developer"), {f"{n}.html": CLEAN for n in range(1500)})

    assert Run.objects.get().files_total == 1500


def test_files_can_be_sent_without_the_pages_script(signed_in_as):
    form = {"project": "north/shop", "files": SimpleUploadedFile("a.html", CLEAN.encode())}

    signed_in_as("developer").post("/audits/new/", form)

    assert inputs() == {"a.html": True}


def test_pasted_markup_takes_its_languages_extension(signed_in_as):
    send(signed_in_as("developer"), {}, markup="<p>@Title</p>", dialect="blazor")

    assert inputs() == {"pasted.razor": True}


@pytest.mark.parametrize(
    ("files", "fields", "message"),
    [
        ({}, {}, "Choose files"),
        ({"notes.txt": "Hello"}, {}, "nothing to audit"),
        ({"site.zip": "not a zip"}, {}, "not a ZIP"),
        ({"../a.html": CLEAN}, {}, "outside the upload"),
        ({"a.html": CLEAN}, {"paths": "[1]"}, "do not match"),
        ({"a.html": CLEAN}, {"markup": CLEAN}, "not both"),
    ],
)
def test_bad_input_is_explained_and_keeps_what_was_typed(signed_in_as, files, fields, message):
    page = send(signed_in_as("developer"), files, title="My title", **fields).text

    assert message in page
    assert "My title" in page
    assert not Run.objects.exists()


@pytest.mark.parametrize("who", ["viewer", "outsider"])
def test_only_a_developer_of_the_project_may_send(signed_in_as, who):
    send(signed_in_as(who), {"a.html": CLEAN})

    assert not Run.objects.exists()


def test_files_too_large_to_send_are_only_named(signed_in_as):
    unsent = json.dumps({"site/deck.pptx": 900 << 20, "site/film.mp4": 30 << 20})

    send(signed_in_as("developer"), {"site/a.html": CLEAN}, unsent=unsent)

    assert (inputs(), list(Run.objects.get().skipped)) == ({"a.html": True, "deck.pptx": True}, ["film.mp4"])
