from audits.analysis.insights.settings import USAGE_NAME, InsightSettings, load_settings
from audits.engine.config import CONFIG_NAME
from audits.models import Run


def settings_of(run: Run) -> InsightSettings:
    """They travel with the files, since they order a report and never touch the gate."""
    inputs = run.inputs.filter(path__in=[CONFIG_NAME, USAGE_NAME]).select_related("blob")
    files = {item.path: item.blob for item in inputs if item.blob}
    return load_settings(files.__contains__, lambda path: files[path].read())
