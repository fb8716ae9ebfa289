"""Reviews, fix plans and the library, for a pipeline or an agent. A token acts as a developer of its project."""

from ninja import Router

from audits.repairs.api import design_tokens, fix_details, library, plans, reviews

router = Router(tags=["repairs"])
for part in (reviews, fix_details, plans, library, design_tokens):
    router.add_router("", part.router)
