from audits.analysis.insights.settings import USAGE_NAME, InsightSettings, load_settings
from audits.engine.config import CONFIG_NAME
from audits.models import Run


def settings_of(run: Run) -> InsightSettings:
    """Reads the insight settings from the run's own files. That is safe, because they never affect the verdict."""
    inputs = run.inputs.filter(path__in=[CONFIG_NAME, USAGE_NAME]).select_related("blob")
    files = {item.path: item.blob for item in inputs if item.blob}
    return load_settings(files.__contains__, lambda path: files[path].read())
