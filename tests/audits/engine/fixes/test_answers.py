"""Choices and expressions as answers."""

import pytest
from django.template import Context, Engine
from hypothesis import given, settings
from hypothesis import strategies as st

from audits.engine.documents.model import DocumentFix
from audits.engine.edits.model import ANSWER, Edit, Fix
from audits.engine.edits.patching import PatchError
from audits.engine.findings import Choice
from audits.engine.fixes.choosing import completed, expression_example
from audits.engine.fixes.outcome import RepairRequest
from audits.engine.markup.tokenizer import HTML_SYNTAX, tokenize
from audits.engine.workspace import Workspace

# In each, ^ is a place inside the loop and ~ a place after it.
TEMPLATES = {
    "django": ("a.html", "{% for p in products %}<img^>{{ p.title }}{% endfor %}<p>{{ shop }} <img~></p>"),
    "jinja": ("a.j2", "{% for p in products %}<img^>{% endfor %}<p>{{ shop }} <img~></p>"),
    "vue": (
        "a.vue",
        '<template><p v-for="(p, i) in products"><img^></p><img~></template>'
        "<script setup>const { products, shop, t } = useShop()</script>",
    ),
    "angular": (
        "a.ts",
        "@Component({template: `@for (p of products; track p.id) { <img^> } <img~>`}) class A { products; shop }",
    ),
    "jsx": (
        "a.jsx",
        'import { t } from "./t"; const A = ({ products, shop }) => <p>{products.map((p) => <img^ />)}<img~ /></p>',
    ),
    "razor": ("a.cshtml", "@{ var shop = 1; } @foreach (var p in Model.Products) { <img^> } <p><img~></p>"),
    "blazor": ("a.razor", "@foreach (var p in products) { <InputText^ /> } <img~> @code { string shop; }"),
    "svelte": (
        "a.svelte",
        "<script>export let products, shop, t</script>{#each products as p, i (p.id)}<img^>{/each}<img~>",
    ),
    "liquid": ("a.liquid", "{% for p in products %}<img^>{% endfor %}<p>{{ shop }} <img~></p>"),
    "php": ("a.php", "<?php foreach ($products as $i => $p): ?><img^><?php endforeach ?><?= $shop ?><img~>"),
    "blade": ("a.blade.php", "@foreach ($shop->all() as $i => $p) <img^> @endforeach {{ $shop }}<img~>"),
    "erb": ("a.erb", "<% @products.each do |p| %><img^><% end %><%= shop %><img~>"),
    "thymeleaf": ("b.html", '<p th:each="p, at : ${products}"><img^></p><p th:text="${shop}"></p><img~>'),
}
ON_A_SERVER = ("django", "jinja", "liquid", "php", "blade", "erb", "thymeleaf")


def variable(dialect, name):
    return f"${name}" if dialect in ("php", "blade") else name


def name_of(dialect, owner):
    return f"${owner}->name" if dialect in ("php", "blade") else f"{owner}.name"


def question(root, dialect, new=f' alt="{ANSWER}"', place="^"):
    path, marked = TEMPLATES[dialect]
    (root / path).write_text(marked.replace("^", "").replace("~", ""))
    at = marked.index(place) - (place == "~")
    edit = Edit(path=path, start=at, end=at, old="", new=new)
    return Fix(grade="input", reason="", edits=[edit], question="?", dialect=dialect)


def answer(root, dialect, expression, **where):
    request = RepairRequest(expressions={"f": expression})
    return completed(question(root, dialect, **where), "f", request, Workspace(root))


@pytest.mark.parametrize(
    ("dialect", "expression", "written"),
    [
        ("django", "p.name", 'alt="{{ p.name }}"'),
        ("django", "Photo of {{p.name|title}} & more", 'alt="Photo of {{ p.name|title }} &amp; more"'),
        ("jinja", "p.name ~ ' at ' ~ shop if p.class", "alt=\"{{ p.name ~ ' at ' ~ shop if p.class }}\""),
        ("vue", "{{ p.name }}", ':alt="p.name"'),
        ("vue", 't("photo", { name: p.name })', ":alt=\"t('photo', { name: p.name })\""),
        ("vue", 'Photo "{{ i }}"', ':alt="`Photo &#34;${i}&#34;`"'),
        ("angular", "{{ p.name }}", '[alt]="p.name"'),
        ("angular", "Photo of {{ p.name }}", 'alt="Photo of {{ p.name }}"'),
        ("jsx", "{p.name}", "alt={p.name}"),
        ("jsx", 't("photo", { shop })', 'alt={t("photo", { shop })}'),
        ("jsx", "Photo of {p.name}", "alt={`Photo of ${p.name}`}"),
        ("jsx", "`Photo of ${p.name}`", "alt={`Photo of ${p.name}`}"),
        ("razor", "@p.Name", 'alt="@p.Name"'),
        ("razor", "p.Name ?? shop", 'alt="@(p.Name ?? shop)"'),
        ("razor", "No@(p.Id), @p.Name.", 'alt="No@(p.Id), @p.Name."'),
        ("razor", '$"Photo of {p.Name}"', 'alt="@($"Photo of {p.Name}")"'),
        ("razor", '@ViewData["Photo of {0}", p.Name]', 'alt="@ViewData["Photo of {0}", p.Name]"'),
        ("blazor", "Amount of @p.Name", 'alt="@($"Amount of {(p.Name)}")"'),
        ("svelte", "p.name", "alt={p.name}"),
        ("svelte", 'Photo {i} of {$t("shop")}', 'alt="Photo {i} of {$t("shop")}"'),
        ("liquid", "p.title | default: shop.name", 'alt="{{ p.title | default: shop.name | escape }}"'),
        ("liquid", "Photo of {{ p['title'] | escape }}", "alt=\"Photo of {{ p['title'] | escape }}\""),
        ("php", "$p['name'] ?? $shop", "alt=\"<?= htmlspecialchars($p['name'] ?? $shop) ?>\""),
        ("php", "No. <?php echo esc_attr($i); ?>", 'alt="No. <?= esc_attr($i) ?>"'),
        ("blade", "__('Photo', ['of' => $p->name])", "alt=\"{{ __('Photo', ['of' => $p->name]) }}\""),
        ("erb", "Photo of <%= p.name %>", 'alt="Photo of <%= p.name %>"'),
        ("erb", "t('.photo', of: @products.first)", "alt=\"<%= t('.photo', of: @products.first) %>\""),
        ("thymeleaf", "p.name ?: #strings.trim(shop)", 'th:alt="${p.name ?: #strings.trim(shop)}"'),
        ("thymeleaf", "Photo ${at.count} of ${p.name}", 'th:alt="|Photo ${at.count} of ${p.name}|"'),
    ],
)
def test_an_expression_is_spelt_as_the_dialects_authors_would(tmp_path, dialect, expression, written):
    fix = answer(tmp_path, dialect, expression)

    assert (fix.edits[0].new, fix.not_compared) == (f" {written}", [])


def test_an_expression_may_be_text_and_angular_binds_aria_as_an_attribute(tmp_path):
    as_text = {
        it: answer(tmp_path, it, "p.name", new=f"<b>{ANSWER}</b>").edits[0].new for it in ("vue", "jsx", "razor")
    }
    label = answer(tmp_path, "angular", "'close' | translate: { a: p.a }", new=f' aria-label="{ANSWER}"')

    assert as_text == {"vue": "<b>{{ p.name }}</b>", "jsx": "<b>{p.name}</b>", "razor": "<b>@p.name</b>"}
    assert label.edits[0].new == " [attr.aria-label]=\"'close' | translate: { a: p.a }\""
    assert label.not_compared == ["whether the template is given “translate”"]


@pytest.mark.parametrize("dialect", TEMPLATES)
@pytest.mark.parametrize(
    "expression",
    [
        "",
        "p.",
        "the name",
        "p.name }}<b>{{ p",
        'p.name" onload="x',
        "p) + (p",
        "p.a = 1",
        "p; p",
        "p |",
        "{{ p",
        "p /* ",
    ],
)
def test_what_does_not_parse_is_refused(tmp_path, dialect, expression):
    with pytest.raises(PatchError):
        answer(tmp_path, dialect, expression)


@pytest.mark.parametrize(
    ("dialect", "expression", "why"),
    [
        ("django", "p.name()", "not an expression that Django"),
        ("django", "p.name|safe", "turns off escaping"),
        ("django", "p.name|default:'\" onload=\"x'", "could end its place"),
        ("django", '{% trans "Logo" %}', "A tag is not an expression"),
        ("razor", "@Html.Raw(p.Name)", "turns off escaping"),
        ("erb", "p.name.html_safe", "turns off escaping"),
        ("erb", "raw p.name", "turns off escaping"),
        ("erb", "p.name # a note", "not an expression that ERB"),
        ("php", "$p->name = 1", "not an expression that PHP"),
        ("php", "$p->name // a note", "not an expression that PHP"),
        ("php", "`ls`", "not an expression that PHP"),
        ("php", "p.name", "not an expression that PHP"),
        ("blade", "{!! $p->name !!}", "not an expression that Blade"),
        ("liquid", "p.name + 1", "not an expression that Liquid"),
        ("thymeleaf", "${p.name", "not an expression that Thymeleaf"),
        ("thymeleaf", "A | ${p.name}", "cannot join"),
        ("svelte", "{@html p.name}", "not an expression that Svelte"),
        ("vue", "t('a\"b')", "would end the attribute"),
        ("angular", "`a`", "string in a script"),
        ("angular", "p.name | 1", "not an expression that Angular"),
    ],
)
def test_a_refusal_says_why(tmp_path, dialect, expression, why):
    with pytest.raises(PatchError, match=why):
        answer(tmp_path, dialect, expression)


@pytest.mark.parametrize("dialect", TEMPLATES)
def test_a_loops_name_is_refused_after_the_loop(tmp_path, dialect):
    assert answer(tmp_path, dialect, name_of(dialect, "shop"), place="~").not_compared == []
    with pytest.raises(PatchError, match="p” is not in scope"):
        answer(tmp_path, dialect, name_of(dialect, "p"), place="~")


@pytest.mark.parametrize("dialect", TEMPLATES)
def test_an_unknown_name_is_refused_unless_a_view_may_give_it(tmp_path, dialect):
    if dialect in ON_A_SERVER:
        fix = answer(tmp_path, dialect, name_of(dialect, "user"))
        assert fix.not_compared == [f"whether the template is given “{variable(dialect, 'user')}”"]
    else:
        with pytest.raises(PatchError, match=r"“user” is not in scope.*give p"):
            answer(tmp_path, dialect, "user.name")


def test_the_example_uses_the_loops_name_and_is_itself_accepted(tmp_path):
    examples = {it: expression_example(question(tmp_path, it), Workspace(tmp_path)) for it in TEMPLATES}

    assert [examples[it] for it in ("django", "vue", "jsx", "razor")] == [
        "{{ p.title }}",
        "{{ p.name }}",
        "{p.name}",
        "@p.Name",
    ]
    assert all(answer(tmp_path, dialect, it).value == it for dialect, it in examples.items())
    assert expression_example(question(tmp_path, "vue", new=f" :alt=\"t('{ANSWER}')\""), Workspace(tmp_path)) is None


@pytest.mark.parametrize(
    ("dialect", "words"), [("django", "A {{ p.name }}"), ("jsx", "{p.name}"), ("razor", "@p.Name")]
)
def test_words_that_look_like_code_are_refused_with_the_way_on(tmp_path, dialect, words):
    fix, workspace = question(tmp_path, dialect), Workspace(tmp_path)

    with pytest.raises(PatchError, match="Mark the answer as an expression"):
        completed(fix, "f", RepairRequest(answers={"f": words}), workspace)
    assert (
        completed(fix, "f", RepairRequest(answers={"f": "Ask @ann, ann@x.Org"}), workspace).value
        == "Ask @ann, ann@x.Org"
    )


def test_an_answer_to_choices_must_be_one_of_them(tmp_path):
    choices = [Choice(value="row", label="The first row"), Choice(value="layout", label="None")]
    fix = DocumentFix(grade="input", reason="", action="headers", choices=choices)

    def chosen(**request):
        return completed(fix, "f", RepairRequest(**request), Workspace(tmp_path)).value

    assert [chosen(answers={"f": it}) for it in ("row", " ROW ", "the first row")] == ["row"] * 3
    for request in ({"answers": {"f": "top"}}, {"answers": {"f": ""}}, {"expressions": {"f": "row"}}):
        with pytest.raises(PatchError, match="Choose one of: “row”, “layout”"):
            chosen(**request)
    fix.may_be_other = True
    assert chosen(answers={"f": "top"}) == "top"


PIECES = [
    "p.name",
    "p",
    "{{",
    "}}",
    "{",
    "}",
    '"',
    "'",
    "<b",
    ">",
    " ",
    "|",
    "default:",
    "`",
    "+",
    "(",
    ")",
    "\\",
    "x=",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(["django", "vue", "angular"]), st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_no_accepted_expression_leaves_its_attribute(tmp_path_factory, dialect, expression):
    try:
        tag = f"<img{answer(tmp_path_factory.getbasetemp(), dialect, expression).edits[0].new}>"
    except PatchError:
        return
    if dialect == "django":
        tag = Engine().from_string(tag).render(Context({"p": {"name": '"><b>'}}))

    [token] = tokenize(tag, HTML_SYNTAX)
    assert len(token.attributes) == 1


def test_an_expression_fixes_an_image_in_a_loop_in_every_dialect(mend):
    files = {
        "a.html": '{% for p in products %}<img src="{{ p.url }}">{% endfor %}',
        "b.vue": '<template><img v-for="p in products" :src="p.url"></template>',
        "c.component.html": '<p *ngFor="let p of products"><img [src]="p.url"></p>',
        "d.jsx": "export const D = ({ products }) => products.map((p) => <img src={p.url} />);",
        "e.cshtml": '@foreach (var p in Model) { <img src="@p.Url"> }',
        "f.razor": '@foreach (var p in products) { <img src="@p.Url" /> }',
        "g.svelte": "<script>export let all</script>{#each all as p}<img src={p.url}>{/each}",
        "h.liquid": '{% for p in products %}<img src="{{ p.url }}">{% endfor %}',
        "i.php": '<?php foreach ($all as $p) { ?><img src="<?= $p->url ?>"><?php } ?>',
        "j.blade.php": '@foreach ($all as $p) <img src="{{ $p->url }}"> @endforeach',
        "k.html.erb": '<% @all.each do |p| %><img src="<%= p.url %>"><% end %>',
        "l.html": '<img th:each="p : ${all}" th:src="${p.url}">',
    }
    asked = mend(files).proposals

    done = mend(files, expressions={it.fingerprint: it.expression_example for it in asked})

    assert [it.problem for it in done.proposals] == [None] * len(files)
    written = [
        'alt="{{ p.name }}"',
        ':alt="p.name"',
        '[alt]="p.name"',
        "alt={p.name}",
        'alt="@p.Name"',
        'alt="@p.Name"',
        "alt={p.name}",
        'alt="{{ p.title | escape }}"',
        'alt="<?= htmlspecialchars($p->name) ?>"',
        'alt="{{ $p->name }}"',
        'alt="<%= p.name %>"',
        'th:alt="${p.name}"',
    ]
    assert [it in done.files[path].decode() for path, it in zip(files, written, strict=True)] == [True] * len(files)
