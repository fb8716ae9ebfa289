"""The texts that make up a project's policy. A run keeps them, so that later edits never change its verdict."""

import msgspec
from charset_normalizer import from_bytes

from audits.analysis.policy.model import Layer, Policy
from audits.analysis.policy.reading import read_layer
from audits.engine.config import CONFIG_NAME
from audits.engine.findings import Record
from audits.models import Run
from studio.projects.models import Project

TENANT_POLICY = "the organisation’s policy"
PROJECT_POLICY = "the project’s policy"


class Source(Record):
    name: str
    text: str
    layer: Layer


def source_of(name: str, text: str) -> Source:
    return Source(name, text, read_layer(text, name))


def file_source(content: bytes) -> Source:
    layer = read_layer(content, CONFIG_NAME)
    return Source(CONFIG_NAME, str(from_bytes(content, cp_isolation=["utf_8", "utf_16"]).best() or ""), layer)


def sources_of(project: Project, file: bytes | None) -> list[Source]:
    """The policy's texts in order. Later ones override earlier ones, so Settings wins over the repository."""
    sources = [
        source_of(TENANT_POLICY, project.tenant.policy),
        file_source(file or b""),
        source_of(PROJECT_POLICY, project.policy),
    ]
    return [source for source in sources if source.layer != Layer()]


def kept_sources(run: Run) -> list[Source]:
    return msgspec.convert(run.policy, list[Source])


def policy_from(sources: list[Source], environment: str) -> Policy:
    return Policy([source.layer for source in sources], environment)
