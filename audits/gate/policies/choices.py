"""The common choices of a policy, as a form. Saving one edits its key in the YAML, and keeps the rest."""

import io
from collections.abc import Sequence
from typing import Any, cast

from django import forms
from ruamel.yaml import YAML

from audits.analysis.policy.model import Condition, Layer, Policy
from audits.analysis.policy.reading import read_layer
from audits.analysis.policy.standards import STANDARDS
from audits.engine.config import CONFIG_NAME
from audits.gate.policy_sources import PROJECT_POLICY, sources_of
from audits.gate.settings_files import trusted_files
from studio.projects.models import Project, Tenant

ROOT = "validationRules"
NOT_SET, OWN = "", "own"
BLOCKING = {
    "critical": ("Critical findings, and findings that came back", [{"severity": "critical"}, {"change": "regressed"}]),
    "moderate": ("Critical and moderate findings", [{"severity": "moderate"}]),
    "level": ("Every failure of WCAG A or AA", [{"wcagLevel": "AA"}]),
    "nothing": ("No finding", []),
}
FORGIVING = {
    "all": "Count every finding",
    "new": "Forgive the findings that the baseline already has, and count the rest",
}


class ChoicesForm(forms.Form):
    """Each field is named after its key. One that was not sent, or not changed, leaves the YAML as it is."""

    standard = forms.ChoiceField(required=False)
    blockOn = forms.ChoiceField(label="What blocks", required=False)
    gateOn = forms.ChoiceField(label="Old findings", required=False, widget=forms.RadioSelect)
    minimumScore = forms.IntegerField(
        label="Lowest score for a file (optional)",
        help_text="A file that scores less is blocked. 0 turns this off.",
        required=False,
        min_value=0,
        max_value=100,
    )

    def __init__(self, data: Any, text: str, inherited: list[Layer]) -> None:
        layer, rules = read_layer(text, "the policy"), Policy(inherited).rules
        initial = {
            "standard": layer.standard or NOT_SET,
            "blockOn": NOT_SET if layer.block_on is None else _name_of(layer.block_on),
            "gateOn": layer.gate_on or NOT_SET,
            "minimumScore": layer.minimum_score and layer.minimum_score.score,
        }
        super().__init__(data, initial=initial)
        self._text = text
        blocking = {name: label for name, (label, _) in BLOCKING.items()}
        self._offer("standard", {name: it.name for name, it in STANDARDS.items()}, rules.standard)
        self._offer("blockOn", blocking, _name_of(rules.block_on))
        self._offer("gateOn", FORGIVING, rules.gate_on)

    def _offer(self, key: str, labels: dict[str, str], inherited: str) -> None:
        choices = {NOT_SET: f"Keep the default ({labels.get(inherited, 'As its YAML says')})", **labels}
        if self.initial[key] == OWN:
            choices[OWN] = "As the YAML below says"
        cast(forms.ChoiceField, self.fields[key]).choices = list(choices.items())

    def edited_text(self) -> str:
        changes = {key: self.cleaned_data[key] for key in self.changed_data if key in self.data}
        if not changes:
            return self._text
        yaml, output = YAML(), io.StringIO()
        yaml.preserve_quotes = True
        yaml.indent(mapping=2, sequence=4, offset=2)
        if (document := yaml.load(self._text)) is None:
            document = {}
            output.write(self._text.rstrip() + "\n" if self._text.strip() else "")  # it holds only comments
        rules = document[ROOT] = document.get(ROOT) or {}
        for key, value in changes.items():
            if value in (NOT_SET, None):
                rules.pop(key, None)
            else:
                rules[key] = BLOCKING[value][1] if key == "blockOn" else value
        yaml.dump(document, output)
        return output.getvalue()


def _name_of(conditions: Sequence[Condition]) -> str:
    written = sorted(map(str, conditions))
    for name, (_, offered) in BLOCKING.items():
        if written == sorted(f"{key}: {value}" for it in offered for key, value in it.items()):
            return name
    return OWN


def choices_form(data: Any, owner: Project | Tenant) -> ChoicesForm:
    """A project's defaults are what its organisation and its repository say."""
    sources = sources_of(owner, trusted_files(owner).get(CONFIG_NAME)) if isinstance(owner, Project) else []
    return ChoicesForm(data, owner.policy, [it.layer for it in sources if it.name != PROJECT_POLICY])
