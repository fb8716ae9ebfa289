from pathlib import Path

from audits.analysis.policy.model import Policy
from audits.engine.config import config_name
from audits.engine.errors import AuditError


def load_policy(root: Path, file: Path | None = None, environment: str | None = None) -> Policy:
    """The policy in `file`, or else in the root's a11y-studio.yaml, or else the default."""
    if file:
        return policy_in(file, str(file), environment)
    name = config_name(lambda it: (root / it).exists())
    return policy_in(root / name, name, environment) if name else Policy()


def policy_in(file: Path, name: str, environment: str | None) -> Policy:
    """`name` is what messages call the file."""
    from audits.analysis.policy.reading import read_layer  # yaml is slow to import
    from audits.analysis.yaml_nodes import MAX_BYTES

    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise AuditError(f"The policy {name} cannot be read: {error.strerror}.") from error
    return Policy([read_layer(content, name)], environment)
