from django.urls import URLPattern, URLResolver, include, path

from compare.views import library, listing, matrix, new, place, target

target_patterns = [
    path("", target.show, name="comparison-target"),
    path("live/", target.live, name="comparison-target-live"),
    path("retry/", target.retry, name="comparison-target-retry"),
    path("link/", target.link, name="comparison-target-link"),
    path("choose/", target.choose, name="comparison-target-choose"),
]

comparison_patterns: list[URLPattern | URLResolver] = [
    path("", matrix.show, name="comparison"),
    path("live/", matrix.live, name="comparison-live"),
    path("cancel/", matrix.cancel, name="comparison-cancel"),
    path("save/", matrix.save, name="comparison-save"),
    path("again/", new.show, name="comparison-again"),
    path("downloads/<str:name>", matrix.download, name="comparison-download"),
    path("files/<slug:file_id>/", place.show, name="comparison-place"),
    path("targets/<slug:file_id>/", include(target_patterns)),
]

project_patterns: list[URLPattern | URLResolver] = [
    path("new/", new.show, name="new-comparison"),
    path("files/", library.files, name="compare-files"),
    path("files/<slug:file_id>/versions/", library.new_version, name="compare-file-version"),
    path("files/<slug:file_id>/revoke/", library.revoke, name="compare-file-revoke"),
    path("glossary/", library.terms, name="compare-glossary"),
    path("<int:number>/", include(comparison_patterns)),
]

urlpatterns = [
    path("comparisons/", listing.show, name="comparisons"),
    path("projects/<slug:tenant>/<slug:project>/comparisons/", include(project_patterns)),
]
