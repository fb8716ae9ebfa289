from django.urls import path

from audits.gate.overrides.exceptions_file import FILE_NAME
from audits.gate.overrides.views import decision, exceptions, queue, request
from audits.shared.urls import FINDING, PROJECT, RUN

urlpatterns = [
    path("overrides/", queue.show, name="overrides"),
    path(PROJECT + "overrides/<int:number>/", decision.show, name="override"),
    path(PROJECT + f"overrides/{FILE_NAME}", exceptions.export, name="export-exceptions"),
    path(PROJECT + "overrides/import/", exceptions.upload, name="import-exceptions"),
    *(
        path(
            f"{PROJECT}overrides/<int:number>/{action}/", decision.decide, {"action": action}, name=f"{action}-override"
        )
        for action in decision.ACTIONS
    ),
    path(RUN + "override/", request.for_trace, name="request-trace-override"),
    path(RUN + "files/<int:file_id>/override/", request.for_file, name="request-file-override"),
    path(RUN + "lift/", request.lift, name="lift-gate"),
    path(FINDING + "override/", request.for_finding, name="request-override"),
]
