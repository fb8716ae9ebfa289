from audits.reports.exports.dossier import Dossier
from audits.reports.exports.outline import sections, shown, subtitle_for, title_for
from audits.reports.markdown import text


def render(dossier: Dossier) -> bytes:
    blocks = [f"# {text(title_for(dossier))}", text(subtitle_for(dossier))]
    for section in sections(dossier):
        blocks += [f"{'#' * (section.level + 1)} {text(section.heading)}", text(section.text)]
        if table := section.table:
            rows = [table.header, ["---"] * len(table.header), *([text(shown(it)) for it in row] for row in table.rows)]
            blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
        blocks.append(text(section.note))
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()
