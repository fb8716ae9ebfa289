import re

from audits.engine.markup.dialects.django.frontend import TranslatedFrontend
from audits.engine.markup.dialects.django.language import Language
from audits.engine.markup.dialects.django.loader import find_among
from audits.engine.markup.dialects.thymeleaf.scanner import parse_thymeleaf
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles

IN_A_TAG = re.compile(r"""<[A-Za-z](?:[^<>"']|"[^"]*+"|'[^']*+')*?\s(?:xmlns:th|(?:th:|layout:|data-th-)[\w-]+)\s*=""")


def find_view(name: str, user: str, project: ProjectFiles, excluded: set[str]) -> str | None:
    file = f"{name.lstrip('/').removesuffix('.html')}.html"
    return find_among([f"templates/{file}", file], user, project, excluded)


class ThymeleafFrontend(TranslatedFrontend):
    def claims(self, source: SourceText, project: ProjectFiles) -> bool:
        text = source.text
        return any(it in text for it in ("th:", ":th", "data-th-", "layout:")) and bool(IN_A_TAG.search(text))


FRONTEND = ThymeleafFrontend(Language(parse=parse_thymeleaf, find=find_view, helpers={}))
