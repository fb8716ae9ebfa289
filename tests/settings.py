"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

_home = os.environ["A11Y_STUDIO_HOME"] = tempfile.mkdtemp(prefix="a11y-studio-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
# A developer's shell may point at a real studio.
for _name in ("DATABASE_URL", "REDIS_URL", "A11Y_STUDIO_URL", "A11Y_STUDIO_TOKEN", "A11Y_STUDIO_SMTP_URL"):
    os.environ.pop(_name, None)

from studio.settings import *  # noqa: E402, F403
from studio.settings import DATABASES  # noqa: E402

# On disk, because heartbeats and sockets use the database from other threads.
DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
