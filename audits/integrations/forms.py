from django import forms

from audits.integrations.forges import FORGES


def _token_field(label: str, help_text: str = "") -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, widget=forms.PasswordInput({"autocomplete": "off"}))


class ConnectForm(forms.Form):
    service = forms.ChoiceField(
        choices=[(key, it.name) for key, it in FORGES.items()], initial="github", widget=forms.RadioSelect
    )
    api_url = forms.CharField(
        label="API address",
        required=False,
        help_text="Leave it empty for github.com or gitlab.com. On your own host it ends in /api/v3 for GitHub, "
        "and in /api/v4 for GitLab.",
        widget=forms.TextInput({"inputmode": "url", "spellcheck": "false"}),
    )
    repository = forms.CharField(help_text="Like owner/name.", widget=forms.TextInput({"spellcheck": "false"}))
    token = _token_field(
        "Access token",
        "On GitHub it must read contents, and write pull requests and commit statuses. On GitLab it needs the api "
        "scope and the Developer role. It is stored encrypted, and never shown.",
    )


class TokenForm(forms.Form):
    token = _token_field("New access token")


class CheckForm(forms.Form):
    """Sent without its field, it asks for the target branch."""

    number = forms.IntegerField(
        min_value=1, max_value=2**31 - 1, required=False, widget=forms.NumberInput({"required": True})
    )
