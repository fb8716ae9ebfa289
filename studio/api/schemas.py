"""Parts that the bodies of many routes share."""

from typing import Annotated

from django.forms import BaseForm
from ninja.errors import HttpError
from pydantic import BaseModel, ConfigDict, StringConstraints
from pydantic.alias_generators import to_camel

ONE_LINE = r"^[^\x00-\x1f]*$"
Note = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
OptionalNote = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]


class Input(BaseModel):
    # A misspelt key that was passed over would look as if it had been obeyed.
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


def require_valid(form: BaseForm) -> None:
    """For a route that checks its input with the page's own form."""
    if not form.is_valid():
        raise HttpError(400, "; ".join(f"{_key(name)}: {errors[0]}" for name, errors in form.errors.items()))


def _key(field_name: str) -> str:
    return to_camel(field_name).replace("a11Y", "a11y")
