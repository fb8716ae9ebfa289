from django.urls import include, path

from audits.ai_drafts import views
from audits.shared.urls import TRACE

trace_patterns = [
    path("runs/<int:number>/review/images/<int:fix_number>/draft/", views.draft, name="draft-description"),
    path("runs/<int:number>/rewrites/", views.rewrites, name="rewrites"),
    path("rewrites/<int:rewrite_number>/", views.show, name="rewrite"),
    path("rewrites/<int:rewrite_number>/accept/", views.accept, name="rewrite-accept"),
    path("rewrites/<int:rewrite_number>/reject/", views.reject, name="rewrite-reject"),
    path("rewrites/<int:rewrite_number>/patch/", views.patch, name="rewrite-patch"),
]

urlpatterns = [path(TRACE, include(trace_patterns))]
