from compare.models import GlossaryTerm
from compare.runs.errors import Refused
from studio.projects.access import Actor, require_role
from studio.projects.models import Project, Role

MAX_TERM_LENGTH, MAX_COLUMN_LENGTH = 100, 500


def glossary_of(project: Project) -> dict[str, str]:
    return dict(project.glossary.values_list("term", "column"))


def define(actor: Actor, project: Project, term: str, column: str) -> GlossaryTerm:
    require_role(actor, project, Role.DEVELOPER)
    term, column = _normal(term), " ".join(column.split())
    if not (0 < len(term) <= MAX_TERM_LENGTH and 0 < len(column) <= MAX_COLUMN_LENGTH) or "\0" in term + column:
        raise Refused(f"Give a term of up to {MAX_TERM_LENGTH} characters, and the column or row that it means.")
    return project.glossary.update_or_create(term=term, defaults={"column": column, "added_by": str(actor)})[0]


def forget(actor: Actor, project: Project, term: str) -> None:
    require_role(actor, project, Role.DEVELOPER)
    project.glossary.filter(term=_normal(term).replace("\0", "")).delete()


def _normal(term: str) -> str:
    return " ".join(term.split()).lower()
