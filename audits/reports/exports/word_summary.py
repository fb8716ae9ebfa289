from audits.reports.exports import briefing, word
from audits.reports.exports.dossier import Dossier
from audits.reports.exports.outline import subtitle_for, title_for


def render(dossier: Dossier) -> bytes:
    return word.write(title_for(dossier), briefing.sections(dossier), subtitle_for(dossier), is_wide=False)
