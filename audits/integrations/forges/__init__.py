"""One module for each service that hosts repositories: a forge."""

from audits.integrations.forges.base import Forge
from audits.integrations.forges.github import GitHub
from audits.integrations.forges.gitlab import GitLab

FORGES: dict[str, type[Forge]] = {"github": GitHub, "gitlab": GitLab}
