import pytest

from audits.engine.config import load_config
from audits.engine.markup.dialects import choose_dialect
from audits.engine.markup.staging import scenes_of
from audits.engine.options import AuditOptions, StyleOptions
from audits.engine.workspace import ProjectFiles, Workspace


@pytest.fixture
def staged(lay):
    """The first scene of a file, with no browser. Its `css` is the text of its sheets."""

    def staged(path, files, **options):
        project = ProjectFiles(Workspace(lay(files)))
        config = load_config(project.workspace, AuditOptions(styles=StyleOptions(**options)))
        dialect = choose_dialect(path, project, None)
        scene = next(scenes_of(path, dialect.read(project.required_source(path), project), dialect, config, project))
        scene.css, scene.read = "".join(text for _, _, text in scene.sheets), set(project.paths_read)
        return scene

    return staged
