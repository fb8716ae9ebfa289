"""Every setting comes from the environment; docs/operations.md lists them."""

# ruff: noqa: F403
from studio.settings.accounts import *
from studio.settings.addresses import *
from studio.settings.api import *
from studio.settings.apps import *
from studio.settings.base import *
from studio.settings.integrations import *
from studio.settings.jobs import *
from studio.settings.mail import *
from studio.settings.model import *
from studio.settings.outbox import *
from studio.settings.storage import *
from studio.settings.telemetry import *
