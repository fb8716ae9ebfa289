"""A real S3 server on loopback: `rclone serve s3`, which checks each request's signature."""

import os
import socket
import subprocess
from contextlib import contextmanager

from tests.support.servers import free_port, wait_for

ACCESS_KEY, SECRET_KEY = "studio", "only-for-tests"


@contextmanager
def serving_bucket(folder):
    """Gives a studio's settings for it. The bucket's objects are the files under folder/files."""
    (folder / "files").mkdir(parents=True)
    port = free_port()
    words = ["--addr", f"127.0.0.1:{port}", "--auth-key", f"{ACCESS_KEY},{SECRET_KEY}", "--config", os.devnull]

    def is_listening():
        assert server.poll() is None, "These tests need rclone 1.65 or later."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(["rclone", "serve", "s3", "--quiet", *words, folder]) as server:
        try:
            wait_for(is_listening)
            yield {
                "A11Y_STUDIO_S3_BUCKET": "files",
                "A11Y_STUDIO_S3_ENDPOINT": f"http://127.0.0.1:{port}",
                "A11Y_STUDIO_S3_ACCESS_KEY": ACCESS_KEY,
                "A11Y_STUDIO_S3_SECRET_KEY": SECRET_KEY,
                "AWS_EC2_METADATA_DISABLED": "true",
            }
        finally:
            server.terminate()
