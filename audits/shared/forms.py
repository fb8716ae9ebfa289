"""Forms whose field `project` offers only the projects that they are given."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from studio.projects.models import Project


class ProjectChoiceForm(forms.Form):
    project = forms.ChoiceField()

    def __init__(self, *args: Any, projects: QuerySet[Project], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.projects = {project.key: project for project in projects}
        field = self.fields["project"]
        assert isinstance(field, forms.ChoiceField)
        named = [(key, project.name) for key, project in self.projects.items()]
        field.choices = named if field.required else [("", "All projects"), *named]

    @property
    def chosen_project(self) -> Project:
        return self.projects[self.cleaned_data["project"]]


class ProjectFilterForm(ProjectChoiceForm):
    project = forms.ChoiceField(required=False)
