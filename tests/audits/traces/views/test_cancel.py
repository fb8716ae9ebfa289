from tests.support.results import form


def test_a_developer_cancels_a_run_and_can_retry_it(queue, signed_in_as):
    run, developer = queue({"a.html": "<p>Pier</p>"}), signed_in_as("developer")
    address = f"{run.get_absolute_url()}cancel/"
    assert address in developer.get(run.trace.get_absolute_url()).text

    page = developer.post(address, follow=True).text

    assert all(words in page for words in ("Cancelled by developer", "Blocks merge", 'id="retry"'))
    assert address not in page


def test_a_viewer_has_no_button_and_is_refused(queue, signed_in_as):
    run, viewer = queue({"a.html": "<p>Pier</p>"}), signed_in_as("viewer")
    assert "cancel/" not in viewer.get(run.trace.get_absolute_url()).text
    assert viewer.post(f"{run.get_absolute_url()}cancel/").status_code == 403


def test_a_run_that_ended_first_keeps_its_verdict(judged, signed_in_as):
    run = judged(form("a.html"))
    page = signed_in_as("developer").post(f"{run.get_absolute_url()}cancel/", follow=True).text
    assert all(words in page for words in ("already ended", "May merge"))
