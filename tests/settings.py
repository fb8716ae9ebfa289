"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

_home = os.environ["A11Y_STUDIO_HOME"] = tempfile.mkdtemp(prefix="a11y-studio-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
# A developer's shell may point at a real studio.
_OF_THIS_MACHINE = {"A11Y_STUDIO_HOME", "A11Y_STUDIO_BROWSER", "A11Y_STUDIO_NO_SANDBOX"}
for _name in set(os.environ) - _OF_THIS_MACHINE:
    if _name.startswith(("DATABASE_URL", "REDIS_URL", "A11Y_STUDIO_", "OTEL_", "AWS_")):
        del os.environ[_name]
# No test may reach beyond this machine.
os.environ |= {"AWS_EC2_METADATA_DISABLED": "true", "A11Y_STUDIO_GIT_ORIGINS": "none"}

from studio.settings import *  # noqa: E402, F403
from studio.settings import DATABASES  # noqa: E402

# On disk, because heartbeats and sockets use the database from other threads.
DATABASES["default"]["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each new test client lists all static files
