from ninja import Schema

from audits.repairs.palette import palette_of, save_palette, written_substitutions
from audits.repairs.views.design_tokens import PaletteForm
from studio.accounts.tokens import TokenRequest
from studio.api.auth import needs
from studio.api.routing import Routes
from studio.api.schemas import Input, require_valid
from studio.projects.scopes import Scope

router = Routes("audits_repairs_routes_design_tokens")


class PaletteIn(Input):
    designTokens: str
    """The text of a flat JSON map, of W3C Design Tokens, or of CSS custom properties."""
    substitutions: dict[str, str] = {}
    """Each colour's approved replacement. Either side may be a token's name."""


class PaletteOut(Schema):
    designTokens: str
    substitutions: dict[str, str]


@router.get("/design-tokens", response=PaletteOut)
def read_design_tokens(request: TokenRequest) -> PaletteOut:
    """The colours that contrast fixes choose from."""
    palette = palette_of(request.auth.project)
    return PaletteOut(designTokens=palette.design_tokens, substitutions=palette.substitutions)


@router.put("/design-tokens", response=PaletteOut, auth=needs(Scope.ADMIN))
def replace_design_tokens(request: TokenRequest, given: PaletteIn) -> PaletteOut:
    """Replace them."""
    form = PaletteForm(
        {"design_tokens": given.designTokens, "substitutions": written_substitutions(given.substitutions)}
    )
    require_valid(form)
    save_palette(request.auth.actor, request.auth.project, **form.cleaned_data)
    return read_design_tokens(request)
