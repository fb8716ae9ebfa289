from pathlib import Path

from audits.analysis.policy.model import Policy
from audits.engine.config import CONFIG_NAME
from audits.engine.errors import AuditError


def load_policy(root: Path, file: Path | None = None, environment: str | None = None) -> Policy:
    """The policy in `file`, or else in the root's a11y-studio.yaml, or else the default."""
    if file is None and not (root / CONFIG_NAME).exists():
        return Policy()
    from audits.analysis.policy.reading import read_layer  # yaml is slow to import
    from audits.analysis.yaml_nodes import MAX_BYTES

    name = str(file or CONFIG_NAME)
    try:
        with (file or root / CONFIG_NAME).open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise AuditError(f"The policy {name} cannot be read: {error.strerror}.") from error
    return Policy([read_layer(content, name)], environment)
