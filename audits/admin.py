from django.contrib import admin

from audits.models import Run, StoredFinding, Trace
from studio.web.admin import ReadOnlyAdmin


@admin.register(Trace)
class TraceAdmin(ReadOnlyAdmin):
    list_display = ["trace_id", "title", "project", "updated_at"]
    list_filter = ["project__tenant"]
    search_fields = ["trace_id", "title"]


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "state", "status", "score", "attempts", "created_at", "finished_at"]
    list_filter = ["state", "status"]
    list_select_related = ["trace"]
    search_fields = ["trace__trace_id", "branch", "commit"]


@admin.register(StoredFinding)
class FindingAdmin(ReadOnlyAdmin):
    list_display = ["rule_id", "severity", "kind", "file", "line", "run"]
    list_select_related = ["file", "run__trace"]
    search_fields = ["=fingerprint", "=rule_id"]
    show_full_result_count = False
