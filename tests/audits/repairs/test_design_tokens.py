import pytest

from audits.engine.colours.tokens import Tokens
from audits.repairs.models import Palette
from audits.repairs.palette import contrast_matrix

PAGE = "/projects/north/shop/settings/design-tokens/"
TOKENS = '{"paper": "#ffffff", "grey": "#777777", "ink": "#000000"}'


def verdicts(matrix):
    return {text.name: [(cell.ratio, cell.verdict) for cell in cells] for text, cells in matrix.rows}


def test_the_matrix_never_rounds_a_failure_up_and_honours_the_threshold():
    colours = {"paper": "#ffffff", "grey": "#777777", "slate": "#767676", "ink": "black"}

    assert verdicts(contrast_matrix(Tokens(colours), background_filter="PAP")) == {
        "paper": [(1.0, "fails")],
        "grey": [(4.47, "large")],
        "slate": [(4.54, "passes")],
        "ink": [(21.0, "passes")],
    }
    assert verdicts(contrast_matrix(Tokens(colours, 7), "slate", "paper")) == {"slate": [(4.54, "large")]}


def test_an_admin_saves_tokens_and_every_member_sees_their_matrix(signed_in_as):
    sent = {"design_tokens": f"\ufeff{TOKENS}", "substitutions": "#999 -> ink\r\n\r\ngrey → #333\r\n"}
    assert signed_in_as("developer").post(f"{PAGE}save/", sent).status_code == 403
    assert signed_in_as("admin").post(f"{PAGE}save/", sent).status_code == 302

    assert Palette.objects.get().substitutions == {"#999": "ink", "grey": "#333"}
    page = signed_in_as("viewer").get(PAGE).text
    assert "4.47" in page and "<textarea" not in page


@pytest.mark.parametrize(
    ("tokens", "substitutions", "cause"),
    [
        ('{"paper": ', "", "not valid JSON"),
        (TOKENS, "#999 ink", "Line 1 should look like"),
        (TOKENS, "#999 -> ink\n#888 -> inc", "Line 2: “inc” is neither"),
        (TOKENS, "#999 -> ink\n#999 -> grey", "second replacement"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_stays(signed_in_as, tokens, substitutions, cause):
    response = signed_in_as("admin").post(f"{PAGE}save/", {"design_tokens": tokens, "substitutions": substitutions})

    assert cause in response.text and "paper" in response.text
    assert not Palette.objects.exists()
