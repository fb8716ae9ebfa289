from typing import Any, cast

from django import forms

from audits.gate.overrides.exceptions_file import end_of
from audits.gate.overrides.requesting import OverrideRequest
from audits.models import OverrideState, Scope
from audits.shared.forms import ProjectFilterForm
from studio.web.forms import DayField, NoteField

RISK, FALSE_ALARM = "risk", "false-alarm"
ENDED = "ended"
GROUNDS_FOR_A_FILE = [
    (RISK, "Accepted risk: it may have barriers that nobody has seen"),
    (FALSE_ALARM, "False alarm: it was checked in another way, or nobody is shown it"),
]


class OverrideForm(forms.Form):
    ground = forms.ChoiceField(
        label="Why should it stop blocking?",
        widget=forms.RadioSelect,
        choices=[
            (RISK, "Accepted risk: the barrier is real, and we accept that it shuts some people out"),
            (FALSE_ALARM, "False alarm: there is no barrier here"),
        ],
    )
    reason = NoteField(label="Reason", help_text="It goes into the audit trail and the signed record, for good.")
    scope = forms.ChoiceField()
    linked_issue = forms.CharField(label="Linked issue (optional)", required=False, max_length=300)
    expires = DayField(label="Last day (optional)", required=False, help_text="After it, the gate blocks again.")

    def __init__(self, *args: Any, scopes: dict[str, str]) -> None:
        super().__init__(*args)
        self.fields["scope"] = forms.ChoiceField(
            label="What does it cover?",
            help_text="Only what this run found. A finding that comes later is never covered.",
            choices=scopes,
            initial=next(iter(scopes)),
            widget=forms.HiddenInput if Scope.GATE in scopes else forms.RadioSelect,
        )
        if Scope.GATE in scopes:
            self.fields["ground"] = forms.ChoiceField(choices=[(RISK, "")], initial=RISK, widget=forms.HiddenInput)
        elif Scope.FILE in scopes:
            cast(forms.ChoiceField, self.fields["ground"]).choices = GROUNDS_FOR_A_FILE

    def as_request(self, retries: bool) -> OverrideRequest:
        data = self.cleaned_data
        return OverrideRequest(
            reason=data["reason"],
            scope=data["scope"],
            is_false_alarm=data["ground"] == FALSE_ALARM,
            risk_accepted=data["ground"] == RISK,
            linked_issue=data["linked_issue"],
            expires_at=data["expires"] and end_of(data["expires"]),
            retries_when_approved=retries,
        )


class DecisionForm(forms.Form):
    note = NoteField(label="Note", required=False, help_text="Needed to decline, withdraw or revoke.")


class QueueFilters(ProjectFilterForm):
    state = forms.ChoiceField(
        required=False,
        choices=[(OverrideState.REQUESTED, "Waiting"), (OverrideState.APPROVED, "In force"), (ENDED, "Ended")],
        widget=forms.HiddenInput,
    )
