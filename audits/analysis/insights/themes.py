"""The same barrier has another rule in each format. A theme names it once."""

from audits.engine.rules.catalog import RULES

_THEMES = {
    "unreadable": (
        "Documents that assistive technology cannot read",
        """DOCX-E008 XLSX-E008 PPTX-E007 PDFUA.01.001 PDFBP.STRUCT.STRUCTURE_TREE_PRESENT PDFBP.TEXT.EXTRACTABLE
        PDFQ.REPO.NO_SCANNED_ONLY PDFQ.REPO.ENCRYPTED""",
    ),
    "alt-text": (
        "Missing or poor alternative text",
        """area-alt image-alt input-image-alt object-alt role-img-alt svg-img-alt functional-image-empty-alt
        image-redundant-alt DOCX-E001 DOCX-W002 XLSX-E001 XLSX-W005 PPTX-E001 PPTX-W006 PDFUA.13.001 PDFUA.13.002
        PDFUA.13.003 PDFUA.14.001 PDFUA.15.001 PDFBP.IMG.ALT_PRESENT PDFBP.IMG.ALT_QUALITY
        PDFBP.IMG.DECORATIVE_ARTIFACT OFFICE-X002 OFFICE-X003""",
    ),
    "title": (
        "Missing titles",
        """document-title DOCX-E004 XLSX-E006 PPTX-E002 PPTX-W001 PDFBP.META.TITLE_PRESENT
        PDFBP.META.TITLE_DISPLAY""",
    ),
    "language": (
        "Missing or wrong language",
        """html-has-lang html-lang-valid html-xml-lang-mismatch valid-lang DOCX-T001 XLSX-T003 PPTX-T004 PDFUA.06.001
        PDFUA.06.002 PDFUA.06.003 PDFUA.11.001 PDFBP.META.LANG_PRESENT""",
    ),
    "headings": (
        "Headings",
        """heading-order empty-heading page-has-heading-one DOCX-E003 DOCX-E007 DOCX-W005 PPTX-E003 PDFUA.07.001
        PDFUA.21.001 DOCX-X001 DOCX-X002 PDFBP.STRUCT.EMPTY_HEADING PDFUA.HEADING.MIXED""",
    ),
    "tables": (
        "Table structure",
        """td-headers-attr th-has-data-cells empty-table-header scope-attr-valid table-duplicate-name DOCX-E002
        DOCX-E005 DOCX-W001 DOCX-W004 DOCX-T002 XLSX-E002 XLSX-E004 XLSX-W001 XLSX-W003 PPTX-E004 PPTX-W002 PPTX-W003
        PDFUA.19.001 PDFUA.19.002 PDFUA.19.003 PDFBP.TAB.TH_PRESENT PDFBP.TAB.SCOPE_SET PDFBP.TAB.COMPLEX_HEADERS
        table-without-headers PDFUA.TABLE.NESTING PDFUA.TABLE.REGULAR""",
    ),
    "links": (
        "Links that do not say where they lead",
        "link-name DOCX-E006 XLSX-E005 PPTX-E005 PDFUA.28.002 PDFBP.LINK.DESCRIPTIVE_TEXT",
    ),
    "fields": (
        "Fields without a label",
        """label select-name aria-input-field-name aria-toggle-field-name placeholder-as-label label-without-field
        label-title-only editor-without-name DOCX-E009 PDFUA.26.001 PDFBP.FORMS.TOOLTIP_PRESENT""",
    ),
    "lists": ("List structure", "list listitem definition-list dlitem DOCX-W003 PDFUA.20.001"),
    "contrast": ("Low contrast", "color-contrast"),
    "colour": ("Meaning in colour alone", "link-in-text-block XLSX-E007 XLSX-W002 PPTX-W005"),
    "order": (
        "Reading and focus order",
        "tabindex PPTX-E006 XLSX-T001 PDFUA.25.001 PDFUA.26.003 PDFBP.STRUCT.READING_ORDER PDFBP.FORMS.TAB_ORDER",
    ),
    "keyboard": (
        "Out of a keyboard's reach",
        "click-without-keyboard scrollable-region-focusable frame-focusable-content",
    ),
    "captions": ("Missing captions", "video-caption PPTX-W004"),
}
THEME_TITLES = {theme: title for theme, (title, _) in _THEMES.items()}
THEME_BY_RULE = {rule_id: theme for theme, (_, rule_ids) in _THEMES.items() for rule_id in rule_ids.split()}
# A rule that is not listed above goes by its criterion, where that leaves no doubt.
THEME_BY_CRITERION = {"1.4.3": "contrast", "1.4.1": "colour", "2.1.1": "keyboard", "3.1.1": "language"}


def theme_of(rule_id: str) -> str | None:
    criteria = RULES[rule_id].wcag if rule_id in RULES else ()
    return THEME_BY_RULE.get(rule_id) or next(filter(None, map(THEME_BY_CRITERION.get, criteria)), None)


def title_of(rule_id: str) -> str:
    """A stored run may name a rule that this version no longer has."""
    return RULES[rule_id].title if rule_id in RULES else rule_id
