"""How Angular Material, from version 15, colours its components with the custom properties of the app's theme."""

from audits.engine.markup.styles.themes.sheet import PLAIN, described, sheet_of


def _first(*names: str) -> str:
    """Versions name one property differently. The last is the theme's general colour."""
    return f"var(--{names[0]}, {_first(*names[1:])})" if names[1:] else f"var(--{names[0]})"


def _of_button(kind: str, part: str, *general: str) -> str:
    return _first(f"mat-button-{kind}-{part}-color", f"mdc-{kind}-button-{part}-color", *general)


ANGULAR_MATERIAL = sheet_of(
    {}, described(PLAIN), f"{PLAIN}, .mat-mdc-card, .mat-toolbar {{ display: block }}"
) + "".join(
    [
        described(
            ".mat-mdc-card",
            background=_first(
                "mat-card-elevated-container-color",
                "mdc-elevated-card-container-color",
                "mat-sys-surface-container-low",
            ),
        ),
        described(
            ".mat-mdc-card-outlined",
            background=_first(
                "mat-card-outlined-container-color", "mdc-outlined-card-container-color", "mat-sys-surface"
            ),
        ),
        described(
            ".mat-mdc-card-filled",
            background=_first("mat-card-filled-container-color", "mat-sys-surface-container-highest"),
        ),
        ".mat-mdc-card-title { font-size: 24px }",  # a theme sets the sizes, so all that may be large counts as large
        described(
            ".mat-toolbar",
            _first("mat-toolbar-container-text-color", "mat-sys-on-surface"),
            _first("mat-toolbar-container-background-color", "mat-sys-surface"),
        ),
        described(
            ".mat-mdc-unelevated-button",
            _of_button("filled", "label-text", "mat-sys-on-primary"),
            _of_button("filled", "container", "mat-sys-primary"),
        ),
        described(
            ".mat-mdc-raised-button",
            _of_button("protected", "label-text", "mat-sys-primary"),
            _of_button("protected", "container", "mat-sys-surface"),
        ),
    ]
)
