from audits.engine.markup.dialects.django.frontend import TranslatedFrontend
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.parser import Parsed
from audits.engine.markup.dialects.django.stream import Stream
from audits.engine.markup.dialects.grammars import Syntax, tree_of
from audits.engine.markup.dialects.php.code import grammar
from audits.engine.markup.dialects.php.statements import Statements
from audits.engine.markup.dialects.php.wordpress import HELPERS
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, beside, folders_above


def parse_php(source: SourceText) -> Parsed:
    stream = Stream(source)
    code = source.text.replace("<?xml", "< xml")  # which the grammar takes for a short opening tag
    Statements(stream).read(Syntax(tree_of(code, grammar()), source.text))
    return stream.parsed()


def find_php(name: str, user: str, project: ProjectFiles, excluded: set[str]) -> str | None:
    """Beside the file, or from a folder above it, such as the theme's."""
    paths = (beside(f"{folder}/_".lstrip("/"), name) for folder in folders_above(user))
    return next((it for it in paths if it not in excluded and project.exists(it)), None)


FRONTEND = TranslatedFrontend(Language(parse=parse_php, find=find_php, helpers=HELPERS))
