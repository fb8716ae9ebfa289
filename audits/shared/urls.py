"""The prefixes under which the features put their pages."""

from django.urls import register_converter
from django.urls.converters import StringConverter

from audits.analysis.report import TRACE_ID_PATTERN

PROJECT = "projects/<slug:tenant>/<slug:project>/"
TRACE = PROJECT + "traces/<trace_id:trace_id>/"
RUN = TRACE + "runs/<int:number>/"
FINDING = RUN + "findings/<int:finding_number>/"


class TraceIdConverter(StringConverter):
    regex = TRACE_ID_PATTERN


register_converter(TraceIdConverter, "trace_id")
