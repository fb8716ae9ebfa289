from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from audits.analysis.report import TRACE_ID_PATTERN
from audits.badges import views as badges
from audits.branches import views as gate_settings
from audits.overrides.exceptions_file import FILE_NAME
from audits.overrides.views import decision, exceptions, queue, request
from audits.policies import views as policies
from audits.releases import views as releases
from audits.search import views as search
from audits.triage import bulk_views
from audits.triage import views as triage
from audits.views import document, finding, home, new_audit, remove_files, trace, trace_list


class TraceIdConverter(StringConverter):
    regex = TRACE_ID_PATTERN


register_converter(TraceIdConverter, "trace_id")

finding_patterns = [
    path("", finding.show, name="finding"),
    path("picture.png", finding.picture, name="finding-picture"),
    path("override/", request.for_finding, name="request-override"),
    path("answer/", triage.settle, name="settle-finding"),
    path("owner/", triage.assign, name="assign-finding"),
]

run_patterns: list[URLPattern | URLResolver] = [
    path("", trace.show, name="run"),
    path("downloads/<str:name>", trace.download, name="run-download"),
    path("cancel/", trace.cancel, name="cancel-run"),
    path("policy/", policies.of_run, name="run-policy"),
    path("override/", request.for_trace, name="request-trace-override"),
    path("files/<int:file_id>/override/", request.for_file, name="request-file-override"),
    path("lift/", request.lift, name="lift-gate"),
    path("baseline/", gate_settings.pin, name="pin-baseline"),
    path("release/", releases.declare, name="declare-release"),
    path("documents/<int:file_id>/", document.show, name="document"),
    path("documents/<int:file_id>/pages/<int:page_number>.png", document.page, name="document-page"),
    path("findings/selected/", bulk_views.selected, name="selected-findings"),
    path("findings/<int:finding_number>/", include(finding_patterns)),
]

trace_patterns: list[URLPattern | URLResolver] = [
    path("", trace.show, name="trace"),
    path("live/", trace.live, name="trace-live"),
    path("retry/", trace.retry, name="trace-retry"),
    path("remove-files/", remove_files.show, name="remove-files"),
    path("notes/", triage.note, name="leave-note"),
    path("badge/", badges.for_trace, name="trace-badge"),
    path("runs/<int:number>/", include(run_patterns)),
]

project_patterns: list[URLPattern | URLResolver] = [
    path("traces/<trace_id:trace_id>/", include(trace_patterns)),
    path("settings/policy/", policies.edit, name="policy"),
    path("settings/policy/tenant/", policies.edit, {"of_tenant": True}, name="tenant-policy"),
    path("settings/gate/", gate_settings.show, name="gate-settings"),
    path("settings/gate/project/", gate_settings.set_options, name="project-options"),
    path("settings/gate/tenant/", gate_settings.set_options, {"of_tenant": True}, name="tenant-options"),
    path("settings/gate/unpin/", gate_settings.unpin, name="unpin-baseline"),
    path("settings/gate/accept/", gate_settings.accept, name="accept-debt"),
    path("settings/badges/", badges.index, name="badges"),
    path("settings/badges/<int:badge_id>/remove/", badges.remove, name="remove-badge"),
    path("overrides/<int:number>/", decision.show, name="override"),
    *(
        path(f"overrides/<int:number>/{action}/", decision.decide, {"action": action}, name=f"{action}-override")
        for action in decision.ACTIONS
    ),
    path(f"overrides/{FILE_NAME}", exceptions.export, name="export-exceptions"),
    path("overrides/import/", exceptions.upload, name="import-exceptions"),
    path("releases/", releases.index, name="releases"),
    path("releases/<int:number>/", releases.show, name="release"),
    path("releases/<int:number>/sign-off/", releases.sign_off, name="sign-off-release"),
    path("releases/<int:number>/archive.zip", releases.archive, name="release-archive"),
]

urlpatterns = [
    path("", home.show, name="home"),
    path("audits/new/", new_audit.show, name="new-audit"),
    path("traces/", trace_list.show, name="traces"),
    path("search/", search.show, name="search"),
    path("rules/<str:rule_id>/", search.rule, name="rule"),
    path("overrides/", queue.show, name="overrides"),
    path("badges/<slug:key>.svg", badges.picture, name="badge"),
    path("projects/<slug:tenant>/<slug:project>/", include(project_patterns)),
]
