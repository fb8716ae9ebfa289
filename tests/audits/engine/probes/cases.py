"""For each probe, pages that fail, pass and cannot be decided. The element at fault is on line 2."""
# ruff: noqa: E501

PROSE = "The reading room is open on weekdays from nine until five, and on Saturdays until noon. "
LINKS = "".join(f'<p><a href="/{n}">Deck {n}</a></p>' for n in range(4))
CASES = {}


def case(rule, expected, name, body, style="", script="", lang="en", head=""):
    """`expected` is "fails", "asks", "passes", or "skips CHECK": `notChecked` names it. A bar in `body` begins line 2."""
    opening = (
        f'<!doctype html><html lang="{lang}"><head><title>Ferries</title>{head}<style>{style}</style></head><body>'
    )
    source = (
        f"{opening}<main>{body.replace('|', chr(10), 1)}</main>{script and f'<script>{script}</script>'}</body></html>"
    )
    CASES[f"{rule}-{name}.html"] = rule, expected, source


def unseen(name, expected, head):
    """A failing page, but with a stylesheet or a script that is missing and might mend it."""
    rule, _, source = CASES[f"{name}.html"]
    CASES[f"{name}-unseen.html"] = rule, expected, source.replace("<style>", f"{head}<style>")


RING = "keyboard-trap"
BOX = '<div id="box">|<button id="a">One</button><button id="b">Two</button></div><a href="/x">Out</a>'
TRAP = "let on = true; box.onkeydown = (e) => { if (e.key == 'Tab' && on) { e.preventDefault(); (e.target == a ? b : a).focus() } %s }"
case(RING, "fails", "ring", BOX, script=TRAP % "")
case(
    RING,
    "fails",
    "refocus",
    '<a href="/x">In</a>|<button onblur="setTimeout(() => this.focus(), 10)">Stay</button><a href="/y">On</a>',
)
case(RING, "passes", "escape", BOX, script=TRAP % "if (e.key == 'Escape') on = false")
case(RING, "passes", "close-button", BOX, script=TRAP % "" + "; b.onclick = () => (on = false)")
case(
    RING, "passes", "told-key", BOX + "Press Ctrl+M to leave", script=TRAP % "if (e.ctrlKey && e.key == 'm') on = false"
)
case(RING, "fails", "told-wrong-key", BOX + "Press Ctrl+M to leave", script=TRAP % "")
case(RING, "asks", "other-key", BOX + "<p>Press F6 to leave</p>", script=TRAP % "")
case(RING, "passes", "out-of-the-page", '<button onblur="setTimeout(() => this.focus(), 10)">Stay</button>')
# With more stops, a run of presses goes first.
MANY = LINKS * 2
case(RING, "fails", "ring-of-many", MANY + BOX + MANY, script=TRAP % "")
case(
    RING, "fails", "refocus-of-many", f'{MANY}|<button onblur="setTimeout(() => this.focus(), 10)">Stay</button>{MANY}'
)
case(RING, "fails", "stuck-of-many", f'{MANY}|<button onkeydown="return false">Stay</button>{MANY}')
case(RING, "passes", "escape-of-many", MANY + BOX + MANY, script=TRAP % "if (e.key == 'Escape') on = false")
case(RING, "passes", "many", MANY, script="document.onkeydown = document.body.onfocus = () => {}")
case(RING, "passes", "date-field", '<label>Day <input type="date" onfocus="void 0"></label>')

TABS = '|<div role="tablist" id="t"><button role="tab">Out</button><button role="tab" tabindex="-1">Back</button></div>'
case("arrow-keys-ignored", "fails", "none", TABS, script="t.onclick = () => {}")
case("arrow-keys-ignored", "passes", "moves", TABS, script="t.onkeydown = () => t.lastChild.focus()")
case("arrow-keys-ignored", "asks", "missing-script", TABS, head='<script src="tabs.js"></script>')

SKIP = f'|<a id="s" href="#c">Skip to content</a>{LINKS}<div id="c" tabindex="-1"><a href="/z">Fares</a></div>'
case("skip-link-broken", "fails", "prevented", SKIP, script="s.onclick = (e) => e.preventDefault()")
case(
    "skip-link-broken",
    "passes",
    "only-text",
    SKIP.replace('<a href="/z">Fares</a>', "Fares"),
    script="s.onclick = () => {}",
)
case("skip-link-broken", "passes", "focuses", SKIP, script="s.onclick = (e) => { e.preventDefault(); c.focus() }")

DIALOG = '<button id="o" aria-haspopup="dialog">Book</button>|<div id="d" role="dialog" aria-modal="true" aria-label="B" hidden><button id="x">Close</button></div>'
OPENS = "o.onclick = () => { d.hidden = false; %s }; d.onkeydown = (e) => { if (e.key == 'Escape') { d.hidden = true; %s } }"
case("dialog-focus", "fails", "not-taken", DIALOG, script=OPENS % ("", ""))
case("dialog-focus", "fails", "not-given-back", DIALOG, script=OPENS % ("x.focus()", ""))
case("dialog-focus", "passes", "both", DIALOG, script=OPENS % ("x.focus()", "o.focus()"))

KEY = "document.addEventListener('keydown', (e) => { if (e.key == 'j' && %s) n.textContent = 'Next' })"
case("single-key-shortcut", "asks", "bare", '<p id="n">First</p>', script=KEY % "true")
BY_CHANCE = "let presses = 0; document.onkeydown = () => ++presses == 9 && (n.textContent = 'News')"
case("single-key-shortcut", "passes", "chance", '<p id="n">First</p>', script=BY_CHANCE)
case("single-key-shortcut", "passes", "modified", '<p id="n">First</p>', script=KEY % "e.ctrlKey")

CLICK = "c.addEventListener('click', () => {})"
case("click-without-keyboard", "fails", "listener", '|<div id="c">Book</div>', "#c { cursor: pointer }", CLICK)
case("click-without-keyboard", "passes", "delegate", f'<div id="c">{LINKS}</div>', "#c { cursor: pointer }", CLICK)

SENTINEL = '<button id="first">Go</button>|<div aria-hidden="true"><a href="#" id="s">End</a></div>'
case("aria-hidden-focus", "passes", "sentinel", SENTINEL.replace('id="s"', 'onfocus="first.focus()"'))
case("aria-hidden-focus", "fails", "keeps-focus", SENTINEL.replace('id="s"', 'onfocus="void 0"'))

MENU = '<ul><li><a href="/r">Routes</a>|<ul class="sub"><li><a href="/n">North</a></li></ul></li></ul>'
HOVER = ".sub { display: none } li:hover .sub%s { display: block }"
case("hover-only", "fails", "css", MENU, HOVER % "")
case("hover-only", "passes", "focus-within", MENU, HOVER % ", li:focus-within .sub")
case("hover-only", "asks", "scripted", MENU, HOVER % "", "void 0")

GO = '|<a class="go" href="/next">Next chapter</a><p><span id="mark">·</span></p>'
case("focus-not-visible", "fails", "removed", GO, ".go { outline: none }")
case(
    "focus-not-visible",
    "passes",
    "shadow",
    GO,
    ".go { outline: 0; transition: all 1s } .go:focus-visible { box-shadow: 0 0 0 2px }",
)
case("focus-not-visible", "passes", "pointer-only", GO, ".go:focus:not(:focus-visible) { outline: none }")
case("focus-not-visible", "passes", "caret", "<label>Port <input></label>", "input { outline: none }")
case("focus-not-visible", "passes", "far-away", GO, ".go { outline: none } main:has(:focus) #mark { background: red }")
case("focus-not-visible", "fails", "by-pixels", GO, ".go { outline: none }", "void 0")
case("focus-not-visible", "asks", "missing-script", GO, ".go { outline: none }", head='<script src="ring.js"></script>')
case("lost-in-forced-colours", "fails", "shadow", GO, ".go:focus { outline: none; box-shadow: 0 0 0 2px }")
case(
    "lost-in-forced-colours",
    "passes",
    "outline",
    GO,
    ".go:focus { outline: 2px solid transparent; box-shadow: 0 0 0 2px }",
)

DRAWER = f'|<div class="drawer">{LINKS}</div>'
AWAY = ".drawer { position: fixed; left: 0; transform: translateX(-110%) }"
case("focus-on-hidden", "fails", "drawer", DRAWER, AWAY)
case("focus-on-hidden", "passes", "shown-on-focus", DRAWER, AWAY + ".drawer:focus-within { transform: none }")
REVEAL = "new IntersectionObserver(([it]) => it.isIntersecting && (it.target.style.opacity = 1)).observe(document.querySelector('.drawer'))"
case("focus-on-hidden", "passes", "shown-on-scroll", DRAWER, ".drawer { margin-top: 200vh; opacity: 0 }", REVEAL)
BAR = f'|<div class="bar">Cookies</div>{LINKS * 8}'
FIXED = ".bar { position: fixed; inset: auto 0 0; height: 200px; background: #fff } main { padding-bottom: 220px }"
case("focus-covered", "fails", "bar", BAR, FIXED)
case("focus-covered", "passes", "scroll-padding", BAR, FIXED + "html { scroll-padding-bottom: 220px }")
case(
    "focus-order",
    "asks",
    "reversed",
    f'|<div class="r">{LINKS}</div>',
    ".r { display: flex; flex-direction: row-reverse; gap: 9px }",
)
case(
    "focus-order",
    "passes",
    "rtl",
    f'<div class="r" dir="rtl">{LINKS}</div>',
    ".r { display: flex; order: 1; gap: 9px }",
)

FARE = "|<p>Fares for the crossing</p>"
case("color-contrast", "fails", "gradient", FARE, "p { color: #999; background: linear-gradient(#fff, #ddd) }")
case("color-contrast", "passes", "gradient-ok", FARE, "p { color: #111; background: linear-gradient(#fff, #ddd) }")
case(
    "color-contrast",
    "asks",
    "stripes",
    FARE,
    "p { color: #111; background: repeating-linear-gradient(#fff 0 3px, #000 3px 6px) }",
)
case("color-contrast", "asks", "missing-image", FARE, "p { color: #eee; background: url(sea.jpg) }")
VEIL = "p { background: linear-gradient(#fff, #eee) } i { position: fixed; inset: 0 0 auto; height: 60px; background: #000c }"
case("color-contrast", "asks", "under-a-veil", FARE + "<i></i>", VEIL)
CHART = '<svg width="200" height="40"><rect width="200" height="40" fill="#eee"/>|<text x="9" y="24" fill="%s">Fares</text><rect width="200" height="40" fill="%s"/></svg>'
case("color-contrast", "passes", "chart", CHART % ("#111", "transparent"))
case("color-contrast", "asks", "pale-chart", CHART % ("#ccc", "transparent"))
case("color-contrast", "asks", "veiled-chart", CHART % ("#111", "#eeed"))
case("color-contrast", "passes", "symbol", "<p>Oban |<span>→</span> Mull</p>")
case("color-contrast", "asks", "pale-symbol", "<p>Oban |<span>→</span> Mull</p>", "span { color: #ccc }")
case("color-contrast", "fails", "hover", GO, ".go:hover { color: #bbb }")
case("color-contrast", "passes", "hover-ok", GO, ".go:hover { color: #fff; background: #000 }")
DARK = "p { color: #333 } @media (prefers-color-scheme: dark) { body { background: #111 } %s }"
case("color-contrast", "fails", "dark", FARE, DARK % "")
case("color-contrast", "passes", "dark-ok", FARE, DARK % "p { color: #eee }")
FIELD = '<label>Port |<input placeholder="Oban"></label>'
case("placeholder-contrast", "fails", "pale", FIELD, "input::placeholder { color: #bbb }")
case("placeholder-contrast", "passes", "default", FIELD)
case("field-border-contrast", "fails", "pale", FIELD, "input { border: 1px solid #ddd }")
case("field-border-contrast", "passes", "dark", FIELD, "input { border: 1px solid #777 }")

case("reflow", "fails", "fixed", f'|<div class="w"><p>{PROSE}</p></div>', ".w { width: 900px }")
case(
    "reflow",
    "passes",
    "responsive",
    f'<p class="w">{PROSE}</p>',
    ".w { width: 900px } @media (width < 900px) { .w { width: auto } }",
)
case("reflow", "passes", "table", f'<table class="w"><tr><td>{PROSE}</td></tr></table>', ".w { width: 900px }")
CUT = f'|<div class="c">{PROSE * 2}</div>'
case("zoom-clipped", "fails", "height", CUT, ".c { overflow: hidden; height: 30px }")
case("zoom-clipped", "fails", "when-narrow", CUT, "@media (width < 700px) { .c { overflow: hidden; height: 30px } }")
case("zoom-clipped", "passes", "ellipsis", CUT, ".c { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }")
case("zoom-clipped", "asks", "teaser", CUT + "<button>Show all</button>", ".c { overflow: hidden; height: 30px }")
TAG = '|<div class="c">Booking closed</div>'
case(
    "text-spacing-clipped",
    "fails",
    "width",
    TAG,
    ".c { overflow: hidden; white-space: nowrap; font: 16px monospace; width: 14ch }",
)
case("text-spacing-clipped", "passes", "grows", TAG, ".c { overflow: hidden; min-height: 1em }")

TEXTS = {
    "ar": "تغادر العبارة من الميناء كل صباح في الساعة التاسعة وتعود في المساء",
    "he": "המעבורת יוצאת מהנמל בכל בוקר בשעה תשע וחוזרת בערב",
    "ja": "フェリーは毎朝九時に港を出発し、夕方に戻ってきます。",
    "de": "Die Fähre legt jeden Morgen um neun Uhr ab und kommt am Abend zurück.",
}
for language, text in TEXTS.items():
    case("part-language-wrong", "fails", language, f'|<p lang="fr" dir="auto">{text}</p>')
    case("part-language-wrong", "passes", f"{language}-ok", f'<p lang="{language}" dir="auto">{text}</p>')
case("part-language-wrong", "asks", "short", '|<p lang="fr">Gelukkig nieuwjaar voor iedereen</p>')
case("page-language-wrong", "fails", "danish", f"<p>{PROSE}</p>", lang="da")
case(
    "page-language-wrong",
    "passes",
    "filler",
    "<p>Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor ut labore</p>",
)
case("direction-missing", "fails", "hebrew", f'|<p lang="he">{TEXTS["he"]}</p>')
case("direction-missing", "passes", "arabic", f'<p lang="ar" dir="rtl">{TEXTS["ar"]}</p>')

TABLE = "|<table><tr><th>Port</th><th>Time</th></tr>%s</table>"
case("th-has-data-cells", "fails", "short-row", TABLE % "<tr><td>Oban</td></tr>")
case("th-has-data-cells", "passes", "spanned", TABLE % '<tr><td colspan="2">Oban</td></tr>')
case("th-has-data-cells", "passes", "still-empty", TABLE % "")
MOVES = "@keyframes k { to { translate: 9px } } .%s { animation: k 2s infinite }"
case("motion-without-pause", "asks", "ticker", '|<p class="news">Gales</p>', MOVES % "news")
case("motion-without-pause", "passes", "spinner", '<p class="loading">Wait</p>', MOVES % "loading")
case("link-vague", "fails", "alone", '|<a href="/t">Click here</a>')
case("link-vague", "asks", "under-heading", '<h1>Tides</h1>|<a href="/t">Read more</a>')
case("link-vague", "passes", "in-sentence", '<p>The tide tables are <a href="/t">here</a>.</p>')
case("links-alike", "asks", "differ", '<p><a href="/a">Fares</a> or |<a href="/b">Fares</a></p>')
case("links-alike", "passes", "same", '<p><a href="/a/">Fares</a> or <a href="/a/index.html">Fares</a></p>')
case("alt-says-nothing", "fails", "file", '|<img src="a.png" alt="IMG_2041.JPG">')
case("alt-says-nothing", "passes", "words", '<img src="a.png" alt="Image of the pier">')
case("heading-says-nothing", "asks", "filler", "|<h1>Your title here</h1>")
case("fake-heading", "asks", "bold", f'|<p class="h">Opening hours</p><p>{PROSE}</p>', ".h { font: bold 24px serif }")
case("fake-heading", "passes", "emphasis", f"<p><b>Please note</b></p><p>{PROSE}</p>")
case("fake-list", "fails", "bullets", "|<p>• Oban<br>• Mull<br>• Iona</p>")
case("fake-list", "passes", "address", "<p>1 Pier Road<br>Oban<br>Argyll</p>")
case("sensory-reference", "asks", "place", "|<p>Press the button on the right to pay.</p>")
case("sensory-reference", "passes", "named", "<p>Press the green button labelled Pay.</p>")
case("title-says-nothing", "passes", "named", "<h1>Ferries</h1>")
CASES["title-says-nothing-starter.html"] = (
    "title-says-nothing",
    "fails",
    CASES["title-says-nothing-named.html"][2].replace("<title>Ferries", "<title>React App"),
)
case("heading-says-nothing", "passes", "words", "<h1>Winter timetable</h1>")
case("page-language-wrong", "asks", "short", "<p>Gelukkig nieuwjaar voor iedereen</p>", lang="fr")
case(
    "heading-order",
    "passes",
    "refreshing",
    '<h1>Tides</h1><div id="n"><h2>Oban</h2></div>',
    script="setInterval(() => (n.innerHTML += ''))",
)
case("label-without-field", "passes", "read-only", '<div><label>Port:</label><div class="readonly">Oban</div></div>')
case(
    "label-without-field",
    "fails",
    "beside-field",
    '<div>|<label>Port</label><p>Or pier</p><input aria-label="Pier"></div>',
)

for name in ("skip-link-broken-prevented", "dialog-focus-not-taken"):
    unseen(name, "asks", '<script src="more.js"></script>')
for name, check in {
    "focus-on-hidden-drawer": "focus",
    "focus-covered-bar": "focus",
    "lost-in-forced-colours-shadow": "focus",
    "reflow-fixed": "reflow",
    "zoom-clipped-height": "reflow",
    "text-spacing-clipped-width": "reflow",
    "placeholder-contrast-pale": "contrast",
    "field-border-contrast-pale": "contrast",
}.items():
    unseen(name, f"skips {check}", '<link rel="stylesheet" href="more.css">')
