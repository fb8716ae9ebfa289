import sys
from datetime import UTC, datetime

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from studio.doctor import checks
from studio.files.blobs import delete_unused_blobs, store_blobs
from studio.files.limits import MEBIBYTE
from studio.files.models import Blob
from tests.support.bucket import ACCESS_KEY, SECRET_KEY, serving_bucket

pytestmark = pytest.mark.deployment


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("s3")
    with serving_bucket(folder) as variables:
        yield folder / "files", variables["A11Y_STUDIO_S3_ENDPOINT"]


@pytest.fixture
def use_bucket(server, settings):
    def use(**changes):
        options = {"bucket_name": "files", "access_key": ACCESS_KEY, "secret_key": SECRET_KEY} | changes
        backend = {"BACKEND": "studio.files.bucket.BucketStorage", "OPTIONS": options | {"endpoint_url": server[1]}}
        settings.S3_BUCKET, settings.STORAGES = options["bucket_name"], settings.STORAGES | {"default": backend}

    return use


def test_blobs_are_stored_read_and_deleted(use_bucket, server, project, django_capture_on_commit_callbacks):
    use_bucket(location="studio")
    contents = [b"", b"small", b"0123456789abcdef" * (9 * MEBIBYTE // 16)]  # the last goes in parts

    def objects():
        return [it for it in (server[0] / "studio").rglob("*") if it.is_file()]

    assert [blob.read() for blob in store_blobs(project.tenant, contents)] == contents
    assert len(objects()) == 3

    Blob.objects.update(stored_at=datetime(2000, 1, 1, tzinfo=UTC))
    with django_capture_on_commit_callbacks(execute=True):
        delete_unused_blobs(project.tenant)
    assert objects() == []


def test_the_uploader_lets_go_of_a_large_file(use_bucket, project):
    use_bucket()
    data = bytes(9 * MEBIBYTE)
    holders = sys.getrefcount(data)

    store_blobs(project.tenant, [data])

    assert sys.getrefcount(data) == holders


def test_a_bucket_behaves_as_a_folder_does(use_bucket):
    use_bucket()

    assert default_storage.save("a", ContentFile(b"1")) != default_storage.save("a", ContentFile(b"2"))
    with pytest.raises(FileNotFoundError):
        default_storage.open("missing")


@pytest.mark.parametrize("wrong", [{"bucket_name": "missing"}, {"secret_key": "wrong"}])
def test_a_wrong_setting_stores_nothing_and_shows_in_health_and_doctor(use_bucket, project, client, wrong):
    use_bucket(**wrong)

    with pytest.raises(OSError, match="bucket cannot be used"):
        store_blobs(project.tenant, [b"one"])
    assert not Blob.objects.exists()
    assert client.get("/healthz").json()["problems"] == ["The bucket does not answer."]
    with pytest.raises(checks.Unwell, match="A11Y_STUDIO_S3_"):
        checks.storage()
