"""Recognises words that say nothing: stock names, vague links, file names and machine-written descriptions."""

import re


def _phrases(text: str) -> frozenset[str]:
    return frozenset(phrase.strip() for phrase in re.split(r"[,\n]", text) if phrase.strip())


VAGUE_LINKS = _phrases("""
    here, click, click here, click this, click this link, click me, tap here, go here, see here, link, this, this link
    the link, this page, more, read more, learn more, see more, view more, find out more, more info, more information
    more details, details, info, url, hyperlink, click here for more, click here for more information, click for more
    hier, hier klicken, klicken sie hier, klick hier, mehr, mehr erfahren, mehr lesen, weiterlesen, dieser link
    ici, cliquez ici, cliquer ici, lien, ce lien, en savoir plus, lire la suite, voir plus
    aquí, aqui, haga clic aquí, haz clic aquí, clic aquí, pulse aquí, enlace, este enlace, más, leer más, ver más
    más información, clique aqui, saiba mais, leia mais, qui, clicca qui, leggi di più, scopri di più, leggi tutto
    klik hier, lees meer, meer, meer informatie, här, klicka här, läs mer, länk, her, klik her, klikk her, læs mere
    les mer, tästä, lue lisää, tutaj, kliknij tutaj, więcej, czytaj więcej, zde, klikněte zde, více, odkaz
    здесь, тут, нажмите здесь, подробнее, ссылка, buraya tıklayın, tıklayın, اضغط هنا, هنا
    こちら, ここ, ここをクリック, 詳細, 点击这里, 点击此处, 这里, 更多, 按這裡, 여기, 여기를 클릭, 더 보기
""")
STOCK_TITLES = _phrases("""
    untitled, untitled document, untitled spreadsheet, untitled presentation, no title, title, document title
    presentation title, document, word document, presentation, workbook, spreadsheet, slide, no slide title
    ohne titel, unbenannt, titel, dokument, präsentation, folie, sans titre, titre, présentation, diapositive
    sin título, título, documento, presentación, diapositiva, senza titolo, presentazione, naamloos, presentatie, dia
    без названия, документ, презентация, слайд, 幻灯片, スライド, 슬라이드
""")
SHEET_WORDS = _phrases("""
    sheet, worksheet, chart, tabelle, tabellenblatt, diagramm, feuil, feuille, graph, graphique, hoja, gráfico, foglio
    grafico, planilha, plan, folha, página, blad, werkblad, grafiek, ark, taul, taulukko, arkusz, wykres, list, hárok
    munka, munkalap, foaie, sayfa, leht, lapa, lapas, full, orria, folla, lembar, helaian, trang tính, лист, аркуш
    диаграмма, φύλλο, גיליון, ورقة, الورقة, แผ่นงาน, 工作表, シート, 시트
""")
SECTION_NAMES = _phrases("""
    default section, untitled section, section, standardabschnitt, abschnitt ohne titel, section par défaut
    section sans titre, sección predeterminada, sección sin título, sezione predefinita, sezione senza titolo
    seção padrão, seção sem título, secção predefinida, standaardsectie, naamloze sectie, standardavsnitt
    namnlöst avsnitt, sekcja domyślna, sekcja bez tytułu, výchozí oddíl, oddíl bez názvu, раздел по умолчанию
    раздел без заголовка, 既定のセクション, タイトルなしのセクション, 默认节, 无标题节, 기본 구역, 제목 없는 구역
""")
MACHINE_MARKS = _phrases("""
    description automatically generated, description generated with, ai-generated content may be incorrect
    automatisch generierte beschreibung, ki-generierte inhalte können fehlerhaft sein
    description générée automatiquement, contenu généré par l’ia peut être incorrect
    descripción generada automáticamente, contenido generado por ia puede ser incorrecto
    descrizione generata automaticamente, contenuto generato dall’ia potrebbe non essere corretto
    descrição gerada automaticamente, conteúdo gerado por ia pode estar incorreto
    automatisch gegenereerde beschrijving, door ai gegenereerde inhoud is mogelijk onjuist
    automatiskt genererad beskrivning, automatisk genereret beskrivelse, automatisk generert beskrivelse
    kuvaus luotu automaattisesti, opis wygenerowany automatycznie, popis byl vytvořen automaticky
    автоматически созданное описание, 自動的に生成された説明, ai 生成コンテンツは誤りを含む可能性があります
    描述已自动生成, ai 生成的内容可能不正确, 自動產生的描述, 자동 생성된 설명
""")
GENERIC_ALTS = _phrases("""
    image, picture, photo, graphic, chart, diagram, figure, shape, object, img, pic, screen clipping, screenshot
    alt, alt text, description, bild, grafik, imagen, imagem, immagine, afbeelding, рисунок, 图片, 図, 그림
""")
_ENDINGS = "png|jpe?g|jfif|gif|bmp|tiff?|svg|webp|heic|[ew]m[fz]|eps|ico|pc[tx]|cgm|psd|pdf|(doc|xls|ppt|dot|pot)[xm]?"
FILE_NAME = re.compile(
    rf"(?i)(\S+( \S+){{0,6}}\.({_ENDINGS})|([a-z]:\\|\\\\|file:|cid:).*|(img|dscn?|pxl)[_-]?\d[\d_]{{2,}}|https?://\S+)"
)
ADDRESS = re.compile(r"(?i)<?(https?://|ftp://|www\.)\S+")
STOCK_POWERPOINT = re.compile(r"(microsoft )?((\w+ (\w{1,3} ){0,2}(standard di )?)?powerpoint|powerpoint.\w+)")
PRESENTATION = re.compile(r"pr[eäé][sz]ent|apresent|презент|演示|簡報|プレゼン|프레젠|esitys|sunu|bemutat")


def plain(text: str) -> str:
    """For comparing: one case, single spaces, and no marks at the ends."""
    return " ".join(text.casefold().split()).strip(" .,:;!?…»«›>→()[]\"'“”")


def shorten(text: str, length: int = 60) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def _unnumbered(text: str) -> str:
    return plain(text).rstrip("0123456789 ")


def is_vague_link(text: str) -> bool:
    return plain(text) in VAGUE_LINKS


def is_bare_address(text: str) -> bool:
    return bool(ADDRESS.fullmatch(text.strip()))


def is_file_name(text: str) -> bool:
    return bool(FILE_NAME.fullmatch(text.strip()))


def is_generic_alt(text: str) -> bool:
    return _unnumbered(text) in GENERIC_ALTS


def is_machine_written(alt: str) -> bool:
    folded = alt.casefold().replace("'", "’")
    return any(mark in folded for mark in MACHINE_MARKS)


def is_stock_title(title: str) -> bool:
    words = plain(title)
    is_powerpoints = bool(STOCK_POWERPOINT.fullmatch(words) and PRESENTATION.search(words))
    return is_powerpoints or _unnumbered(title) in STOCK_TITLES or is_file_name(title)


def is_default_sheet_name(name: str) -> bool:
    match = re.fullmatch(r"(?:copy of )?(\D+?) ?\d{1,3}(?: \(\d+\))?", name.casefold().strip())
    return name in ("Sheet", "Worksheet") or bool(match and match[1] in SHEET_WORDS)


def is_default_section_name(name: str) -> bool:
    return not name.strip() or _unnumbered(name) in SECTION_NAMES
