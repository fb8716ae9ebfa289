"""Element Plus has its colours in a sheet. This says which components are known once that is read."""

from audits.engine.markup.styles.themes.sheet import PLAIN, SURFACES, described, painted, sheet_of

ELEMENT_PLUS = sheet_of(
    {},
    painted(SURFACES, "var(--el-text-color-primary)", "var(--el-bg-color-overlay)"),
    described(PLAIN),
    *(described(f".el-{it}", needs=f"var(--el-{it}-text-color)") for it in ("button", "tag", "link")),
    described(".el-text", needs="var(--el-text-color)"),
)
