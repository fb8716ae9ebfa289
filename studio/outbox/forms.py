from typing import Any

from django import forms

from studio.outbox.addresses import MAX_URL_LENGTH, allowed_origin_of
from studio.outbox.catalogue import EVENTS_BY_TOPIC
from studio.outbox.webhooks import MAX_NAME_LENGTH


class WebhookForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, help_text="Such as the service that receives it.")
    url = forms.CharField(label="Address", max_length=MAX_URL_LENGTH, widget=forms.URLInput)
    events = forms.MultipleChoiceField(
        required=False,
        choices=[(topic, [(name, name) for name in names]) for topic, names in EVENTS_BY_TOPIC.items()],
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *arguments: Any, origins: list[str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["url"].help_text = f"It must be at {' or '.join(origins)}." if origins else ""

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        allowed_origin_of(url)
        return url
