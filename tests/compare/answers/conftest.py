from tests.compare.studio.conftest import *  # noqa: F403
