"""Each case is a file name, its source, and the replacements that `fix --all` makes in it."""

PAGE = '<!doctype html>\n<html lang="en">\n<head>\n<title>Ferries</title>\n</head>\n<body>\n{}\n</body>\n</html>\n'
BARE = 'style="all: unset; outline: revert"'
CASES = {}


def case(name, source, *replacements):
    expected = source
    for old, new in replacements:
        assert old in expected, (name, old)
        expected = expected.replace(old, new)
    CASES[name] = source, expected


# Forms
case("tie.html", '<label>Port</label>\n<input id="port">', ("<label>", '<label for="port">'))
case(
    "tie-email.html",
    "<label>Email</label><input>",
    ("<label>", '<label for="email">'),
    ("<input>", '<input id="email">'),
)
case("tie-wrong-for.html", '<label for="prot">Port</label><input id="port">', ("prot", "port"))
case(
    "tie-checkbox.html",
    '<input type="checkbox" name="bike"><label>With a bike</label>',
    ('"bike">', '"bike" id="bike">'),
    ("<label>", '<label for="bike">'),
)
case("Tie.cshtml", '@model Trip\n<label>Port</label>\n<input asp-for="Port" />', ("<label>", '<label asp-for="Port">'))
case(
    "Tie.razor",
    '<label>Port</label>\n<InputText @bind-Value="port" />',
    ("<label>", '<label for="port">'),
    ('"port" />', '"port" id="port" />'),
)
case(
    "Tie.jsx",
    "export const Port = ({ id }) => <p><label>Port</label><input id={id} /></p>;",
    ("<label>", "<label htmlFor={id}>"),
)
case("Tie.vue", '<template><p><label>Port</label><input :id="key"></p></template>', ("<label>", '<label :for="key">'))
case(
    "tie-in-loop.html",
    '{% for stop in stops %}<p><label>{{ stop }}</label> <input name="{{ stop.key }}"></p>{% endfor %}',
    ("</label> ", " "),
    ("></p>", "></label></p>"),
)
case("tie-missing-id.html", '<label for="port">Port</label><input>', ("<input>", '<input id="port">'))
case(
    "tie-rival-fields.html",
    "<p><label>Port</label>{% if ports %}<select></select>{% else %}<input>{% endif %}</p>",
    ("<label>", '<label for="port">'),
    ("<select>", '<select id="port">'),
    ("<input>", '<input id="port">'),
)
case("caption.html", '<p>Port: <input id="port"></p>', ("Port:", '<label for="port">Port:</label>'))
case(
    "placeholder.html",
    '<input id="q" placeholder="Search routes…">',
    ("<input", '<label for="q">Search routes</label> <input'),
)
case(
    "placeholder-translated.html",
    '{% load i18n %}<input placeholder="{% trans "Port" %}">',
    ('%}">', '%}" aria-label="{% trans "Port" %}">'),
)
case(
    "placeholder.component.html",
    '<input [(ngModel)]="port" placeholder="{{ prompt }}">',
    ('}}">', '}}" attr.aria-label="{{ prompt }}">'),
)
case(
    "Conditional.vue",
    '<template><p><input v-if="asks" placeholder="Port"></p></template>',
    ('"Port"', '"Port" aria-label="Port"'),
)
case("OutOfScope.jsx", "export const A = ({ b }) => <p><label>Port</label>{b.map((a) => <input id={a} />)}</p>;")
case(
    "fields-that-hide-their-form.html",
    '<form style="color: #000"><label>Children</label><input id="c" name="children"><input type="hidden" name="style">'
    '<p style="color: #aaa; background: #fff">Fare</p></form>',
    ("<label>", '<label for="c">'),
    ("#aaa", "#767676"),
)
case(
    "placeholder-designed.html",
    '<input class="search" placeholder="Search routes">',
    ('routes"', 'routes" aria-label="Search routes"'),
)
case(
    "placeholder-among-labels.html",
    '<form><label class="lead" for="a">From</label> <input class="wide" id="a"> '
    '<input class="wide" id="b" placeholder="Port"></form>',
    ('<input class="wide" id="b"', '<label for="b" class="lead">Port</label> <input class="wide" id="b"'),
)
case("PassedIn.jsx", "export const Field = ({ placeholder }) => <input placeholder={placeholder} />;")
case(
    "material.component.html",
    """<mat-form-field><input matInput [placeholder]="'port' | translate"></mat-form-field>""",
    ("<input", "<mat-label>{{ 'port' | translate }}</mat-label> <input"),
)
case(
    "caption.component.html",
    '<mat-form-field>Port <input matInput [(ngModel)]="port"></mat-form-field>',
    ("Port", "<mat-label>Port</mat-label>"),
)
case(
    "toggle.component.html",
    """<p><span>{{ 'bike' | translate }}</span><mat-slide-toggle (change)="set()"></mat-slide-toggle></p>""",
    ('"set()"', '''"set()" aria-label="{{ 'bike' | translate }}"'''),
)
case(
    "AfterLoop.jsx",
    "export const A = ({ b }) => <p>{b.map((a) => <i>{a}</i>)}<label>Line 1</label><input /></p>;",
    ("<label>", '<label htmlFor="line-1">'),
    ("<input />", '<input id="line-1" />'),
)
case("member.component.html", '<label>Email <input name="email" [(ngModel)]="member.email"></label>')
case("placeholder-example.html", '<input id="q" placeholder="e.g. 42">')
case("autocomplete.html", '<label>Post code <input name="zip"></label>', ('"zip"', '"zip" autocomplete="postal-code"'))
case("autocomplete-misspelt.html", '<label>Phone <input autocomplete="phone"></label>', ('"phone"', '"tel"'))
case(
    "hint.html",
    '<label for="seat">Seat</label><input id="seat"><small class="form-text">As on your ticket</small>',
    ('id="seat"', 'id="seat" aria-describedby="seat-hint"'),
    ('"form-text"', '"form-text" id="seat-hint"'),
)
case(
    "required.html",
    '<label>Seat *</label><input id="seat">',
    ("<label>", '<label for="seat">'),
    ('id="seat"', 'id="seat" aria-required="true"'),
)

# ARIA
case("misspelt.html", '<button aria-lable="Close">×</button>', ("lable", "label"))
case("misspelt-role.html", '<div role="buton" tabindex="0">Go</div>', ("buton", "button"))
case("tag-as-role.html", '<div role="header">Ferries</div>')
case(
    "service.html",
    '<a href="https://github.com/ferries"><svg></svg></a>',
    ('ferries"', 'ferries" aria-label="GitHub"'),
)
case("share.html", '<a href="https://www.facebook.com/sharer.php?u=a"><svg></svg></a>')
case("misspelt-value.html", '<button aria-expanded="yes">Menu</button>', ("yes", "true"))
case("disallowed.html", '<a href="/a" aria-checked="true">Arrivals</a>', (' aria-checked="true"', ""))
case("redundant.html", '<nav role="navigation" class="top"><a href="/a">Arrivals</a></nav>', (' role="navigation"', ""))
case(
    "tooltip.html",
    '<button data-tooltip="Print"><svg></svg></button>',
    ('"Print"', '"Print" aria-label="Print"'),
)
case("hidden-focus.html", '<div aria-hidden="true"><button>Book</button></div>', (' aria-hidden="true"', ""))
case("visible-name.html", '<button aria-label="Proceed">Pay now</button>', (' aria-label="Proceed"', ""))
case("no-alt.html", '<img src="deck.png">')

# Structure
case(
    "headings.html",
    PAGE.format("<main><h1>A</h1><h3>B</h3><H4>C</H4><h3>D</h3><h2>E</h2><h3>F</h3></main>"),
    ("<h3>B</h3><H4>C</H4><h3>D</h3>", "<h2>B</h2><H3>C</H3><h2>D</h2>"),
)
case(
    "bootstrap-heading.html",
    '{% load static %}<h1>A</h1><h5 class="text-muted">B</h5>',
    ('<h5 class="', '<h2 class="h5 '),
    ("</h5>", "</h2>"),
)
case("main.html", PAGE.format('<div id="content"><h1>A</h1></div>'), ("<div", "<main"), ("</div>", "</main>"))
case("main-alone.html", PAGE.format('<div class="card"><h1>A</h1></div>'), ("<div", "<main"), ("</div>", "</main>"))
case("main-around.html", PAGE.format("<h1>A</h1><p>B</p>"), ("<h1>", "<main>\n<h1>"), ("</p>", "</p>\n</main>"))
case(
    "divider.html",
    '<ul><li>Deck</li><div class="rule"></div></ul>',
    ('<div class="rule"></div>', '<li class="rule" aria-hidden="true"></li>'),
)
case("list.html", "<ul><li>Deck</li><div>Cabin</div></ul>", ("<div>Cabin</div>", "<li>Cabin</li>"))
case("items.html", "<div><li>Deck</li><li>Cabin</li></div>", ("div>", "ul>"))
case(
    "table.html",
    "<table><thead><tr><td>Port</td><td>Time</td></tr></thead><tr><td>Oban</td><td>9:00</td></tr></table>",
    ("<td>Port</td><td>Time</td>", '<th scope="col">Port</th><th scope="col">Time</th>'),
)
case("language.html", PAGE.format("<main><h1>A</h1></main>").replace('"en"', '"en_GB"'), ("en_GB", "en-GB"))
case("language-unknown.html", PAGE.format("<main><h1>A</h1></main>").replace(' lang="en"', ""))
case(
    "title.html",
    PAGE.format("<main><h1>Fares &amp; times</h1></main>").replace("Ferries", ""),
    ("<title>", "<title>Fares &amp; times"),
)
case(
    "viewport.html",
    PAGE.format("<main><h1>A</h1></main>").replace(
        "</head>", '<meta name="viewport" content="width=device-width, maximum-scale=1, user-scalable=no"></head>'
    ),
    (", maximum-scale=1, user-scalable=no", ""),
)

# Keyboard
case("tabindex.html", '<a href="/a" tabindex="3">Arrivals</a>', (' tabindex="3"', ""))
case("Tabindex.tsx", "export const Map = () => <div tabIndex={2}>Map</div>;", ("{2}", "{0}"))
case(
    "span.html",
    '<span onclick="book()">Book</span>',
    ("<span", "<button"),
    ('">Book</span>', f'" type="button" {BARE}>Book</button>'),
)
case(
    "unseen-styles.html",
    '<div class="card" onclick="book()">Book</div>',
    (">Book<", f'><button type="button" {BARE}>Book</button><'),
)
case(
    "holds-heading.html",
    '<div data-bs-toggle="collapse" data-bs-target="#fares"><h2>Fares</h2></div>',
    (">Fares<", f'><button type="button" {BARE}>Fares</button><'),
)
case(
    "Keys.vue",
    '<template><a class="tab" @click.stop="show">Today</a></template>',
    ('"show"', '"show" role="button" tabindex="0" @keydown.enter.space.stop.prevent="show"'),
)
case(
    "mouse-event.component.html",
    '<div class="chip" (click)="pick($event)">Day</div>',
    (
        '($event)"',
        '($event)" role="button" tabindex="0" (keydown.enter)="$any($event.currentTarget).click()" '
        '(keydown.space)="$event.preventDefault(); $any($event.currentTarget).click()"',
    ),
)
case(
    "Link.jsx",
    'export const More = ({ go }) => <a className="more" onClick={go}>More</a>;',
    (
        "{go}>",
        '{go} role="button" tabIndex={0} onKeyDown={(event) => { if (event.key === "Enter" || event.key === " ") '
        "{ event.preventDefault(); event.currentTarget.click(); } }}>",
    ),
)
case(
    "has-keys.html",
    '<div onclick="book()" onkeydown="press(event)">Book</div>',
    ('(event)"', '(event)" role="button" tabindex="0"'),
)

# Contrast
case("inline.html", '<p style="color:#AAA; background: white">Fare</p>', ("#AAA", "#767676"))
case(
    "winner.html",
    "<style>#a { color: #999 } p { color: #999; background: #fff }</style><p id=a>Fare</p>",
    ("#a { color: #999", "#a { color: #767676"),
)
case(
    "inherited.html",
    "<style>div { color: rgb(153, 153, 153); background: #fff }</style><div><p>Fare</p></div>",
    ("rgb(153, 153, 153)", "#767676"),
)
case(
    "variable.html",
    "<style>:root { --grey: #999; --muted: var(--grey) } "
    "p { color: var(--muted); background: #fff }</style><p>Fare</p>",
    ("#999", "#767676"),
)
case(
    "variable-shared-with-dark.html",
    "<style>:root { --muted: #999 } p { color: var(--muted); background: #fff } "
    "b { color: var(--muted); background: #111 }</style><p>Fare</p><b>Night</b>",
    ("p { color: var(--muted)", "p { color: #767676"),
)
case(
    "page-token.html",
    "<style>:root { --ink: #555; --red: #a00 } p { color: #999; background: #fff }</style><p>Fare</p>",
    ("#999", "var(--ink)"),
)
case("white-text.html", '<p style="color: #fff; background: #aaa">Fare</p>', ("#aaa", "#767676"))
case(
    "Style.jsx",
    "export const Fare = () => <p style={{ color: '#aaa', backgroundColor: '#fff' }}>Fare</p>;",
    ("#aaa", "#767676"),
)
case(
    "Scoped.vue",
    '<template><p class="fare">Fare</p></template>\n<style scoped>.fare { color: #aaa; background: #fff }</style>',
    ("#aaa", "#767676"),
)
