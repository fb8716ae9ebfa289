from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db.models import QuerySet
from django.utils.text import slugify

from studio.projects.models import Role, Tenant, User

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
        self.fields["tenant"] = forms.ModelChoiceField(tenants, empty_label=None, initial=tenants.first())
        if tenants.count() == 1:
            self.fields["tenant"].widget = forms.HiddenInput()

    def clean_slug(self) -> str:
        name = self.cleaned_data.get("name", "")
        slug = self.cleaned_data["slug"] or slugify(name)[:50]
        if name and not slug:
            raise forms.ValidationError("Give a short name in Latin letters, digits or hyphens.")
        return slug


class MemberForm(forms.Form):
    username = auth_forms.UsernameField(max_length=150, validators=[UnicodeUsernameValidator()])
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role, initial=Role.DEVELOPER)


class TokenForm(forms.Form):
    name = forms.CharField(label="Token name", max_length=100)
