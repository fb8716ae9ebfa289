from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import PathConverter

from audits.repairs.views import design_tokens, files, fixes, library, live, plans, question_list
from audits.shared.urls import PROJECT


class FilePathConverter(PathConverter):
    regex = r"[^\x00-\x1f]+"  # no stored path has these, and PostgreSQL refuses to look for a NUL


register_converter(FilePathConverter, "file_path")

review_patterns = [
    path("", fixes.show, name="review"),
    path("start/", fixes.start, name="review-start"),
    path("live/", live.show, name="review-live"),
    path("rule/", fixes.decide_rule, name="review-decide-rule"),
    path("accept/", fixes.accept_complete, name="review-accept-complete"),
    path("fixes/<int:fix_number>/", fixes.decide, name="review-decide"),
    path("fixes/<int:fix_number>/after.png", fixes.picture_after, name="review-picture"),
    path("fixes/<int:fix_number>/preview", question_list.preview, name="review-preview"),
    path("questions/", question_list.show, {"shown": "open"}, name="review-questions"),
    path("questions/answered/", question_list.show, {"shown": "answered"}, name="review-answered"),
    path("questions/apply/", question_list.apply_typed, name="review-apply-answers"),
    path("questions/upload/", question_list.upload, name="review-upload-answers"),
    path("questions/<int:fix_number>/", question_list.answer, name="review-answer"),
    path("questions/<int:fix_number>/typed/", question_list.save_typed, name="review-save-typed"),
    path("images/", question_list.show, {"shown": "images"}, name="review-images"),
    path("files/", files.show, name="review-files"),
    path("files/<file_path:path>", files.download_file, name="review-file"),
    path("save/<file_path:path>", files.save_to_library, name="review-save"),
    path("downloads/<str:name>", files.download, name="review-download"),
    path("send/", files.send, name="review-send"),
    path("plans/", plans.listing, name="review-plans"),
]

trace_patterns: list[URLPattern | URLResolver] = [
    path("runs/<int:number>/review/", include(review_patterns)),
    path("runs/<int:number>/variants/<int:variant_id>/for/<file_path:path>", library.show_offer, name="variant-offer"),
    path("runs/<int:number>/variants/<int:variant_id>/use/<file_path:path>", library.take_offer, name="variant-use"),
    path("plans/<int:plan_number>/", plans.show, name="plan"),
    path("plans/<int:plan_number>/FixPlan.yaml", plans.download, name="plan-download"),
    path("plans/<int:plan_number>/accept/", plans.answer, {"accept": True}, name="plan-accept"),
    path("plans/<int:plan_number>/reject/", plans.answer, {"accept": False}, name="plan-reject"),
    path("plans/<int:plan_number>/component/", plans.new_version, name="plan-component"),
    path("unlock/", plans.unlock, name="trace-unlock"),
]

project_patterns: list[URLPattern | URLResolver] = [
    path("traces/<trace_id:trace_id>/", include(trace_patterns)),
    path("library/", library.listing, name="library"),
    path("library/<int:variant_id>/", library.show_variant, name="variant"),
    path("library/<int:variant_id>/download/", library.download_variant, name="variant-download"),
    path("library/<int:variant_id>/deprecate/", library.deprecate, name="variant-deprecate"),
    path("library/starters/<slug:slug>/", library.show_starter, name="starter"),
    path("library/starters/<slug:slug>/download/", library.download_starter, name="starter-download"),
    path("settings/design-tokens/", design_tokens.show, name="design-tokens"),
    path("settings/design-tokens/save/", design_tokens.save, name="design-tokens-save"),
]

urlpatterns = [path(PROJECT, include(project_patterns))]
