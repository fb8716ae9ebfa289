from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.validators import validate_email
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.text import slugify

from studio.projects.models import Project, Role, Tenant, User
from studio.projects.scopes import PIPELINE_SCOPES, Scope
from studio.projects.sign_in_limits import confirm_password

PASSWORD_HELP = "At least 8 characters, and not a common password."


class FirstAdminForm(auth_forms.UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {"username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""


class ChoosePasswordForm(auth_forms.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(ChoosePasswordForm, auth_forms.PasswordChangeForm):
    pass


class EmailForm(forms.Form):
    email = forms.EmailField(
        label="E-mail address", required=False, max_length=254, help_text="For escalations and password resets."
    )
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, data: QueryDict | None, request: HttpRequest, user: User) -> None:
        super().__init__(data, initial={"email": user.email})
        self.request, self.user = request, user
        self.fields["email"].widget.attrs["autocomplete"] = "email"

    def clean_password(self) -> str:
        # The e-mail address can reset the password, so changing it needs the password.
        confirm_password(self.request, self.user, self.cleaned_data["password"])
        return self.cleaned_data["password"]


class ProjectOptionsForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["target_branch", "production_environments", "a11y_required"]


class TenantOptionsForm(forms.ModelForm):
    class Meta:
        model = Tenant
        fields = ["is_regulated", "compliance_contacts", "retention_days"]
        labels = {"retention_days": "Days to keep runs"}
        widgets = {"compliance_contacts": forms.Textarea({"rows": 2})}

    def clean_compliance_contacts(self) -> str:
        addresses = self.cleaned_data["compliance_contacts"].replace(",", " ").replace(";", " ").split()
        for address in addresses:
            try:
                validate_email(address)
            except forms.ValidationError as error:
                raise forms.ValidationError(f"“{address}” is not an e-mail address.") from error
        return "\r\n".join(addresses)  # browsers submit CRLF, so an untouched field does not count as changed


class ProjectForm(forms.Form):
    tenant = forms.ModelChoiceField(Tenant.objects.none(), empty_label=None)
    name = forms.CharField(max_length=100, help_text="Usually one for each repository or site.")
    slug = forms.SlugField(
        label="Short name (optional)",
        max_length=50,
        required=False,
        help_text="Used in addresses and commands. Made from the name if you leave it empty.",
    )

    def __init__(self, *args: Any, tenants: QuerySet[Tenant], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["tenant"] = forms.ModelChoiceField(
            tenants, label="Organisation", empty_label=None, initial=tenants.first()
        )
        if tenants.count() == 1:
            self.fields["tenant"].widget = forms.HiddenInput()

    def clean_slug(self) -> str:
        name = self.cleaned_data.get("name", "")
        slug = self.cleaned_data["slug"] or slugify(name)[:50]
        if name and not slug:
            raise forms.ValidationError("Give a short name in Latin letters, digits or hyphens.")
        return slug


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role, initial=Role.DEVELOPER)


class MemberForm(RoleForm):
    field_order = ["username", "email", "role"]
    username = auth_forms.UsernameField(max_length=150, validators=[UnicodeUsernameValidator()])
    email = forms.EmailField(label="E-mail (optional)", required=False, max_length=254)


class TokenForm(forms.Form):
    name = forms.CharField(label="Token name", max_length=100)
    scopes = forms.MultipleChoiceField(
        label="What it may do",
        choices=[(scope.value, f"{scope.label} ({scope})") for scope in PIPELINE_SCOPES],
        initial=PIPELINE_SCOPES,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    # Distinguishes a form with no scope ticked from a request that has no scope fields at all.
    has_scopes = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        if not self.cleaned_data["has_scopes"]:
            self.cleaned_data["scopes"] = self.cleaned_data.get("scopes") or self.fields["scopes"].initial
        elif self.cleaned_data.get("scopes") == []:
            self.add_error("scopes", "Choose at least one.")


class PersonalTokenForm(TokenForm):
    prefix = "personal"
    name = forms.CharField(label="Personal token’s name", max_length=100)
    scopes = forms.MultipleChoiceField(
        label="What it may do, if your role allows",
        choices=[(scope.value, f"{scope.label} ({scope})") for scope in Scope],
        initial=[Scope.READ],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
