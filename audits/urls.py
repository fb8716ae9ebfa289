from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from audits.analysis.report import TRACE_ID_PATTERN
from audits.views import finding, home, new_audit, trace, trace_list


class TraceIdConverter(StringConverter):
    regex = TRACE_ID_PATTERN


register_converter(TraceIdConverter, "trace_id")

trace_patterns = [
    path("", trace.show, name="trace"),
    path("live/", trace.live, name="trace-live"),
    path("retry/", trace.retry, name="trace-retry"),
    path("runs/<int:number>/", trace.show, name="run"),
    path("runs/<int:number>/downloads/<str:name>", trace.download, name="run-download"),
    path("runs/<int:number>/findings/<int:finding_number>/", finding.show, name="finding"),
    path("runs/<int:number>/findings/<int:finding_number>/picture.png", finding.picture, name="finding-picture"),
]

urlpatterns = [
    path("", home.show, name="home"),
    path("audits/new/", new_audit.show, name="new-audit"),
    path("traces/", trace_list.show, name="traces"),
    path("projects/<slug:tenant>/<slug:project>/traces/<trace_id:trace_id>/", include(trace_patterns)),
]
