import pytest

from audits.engine.markup.loops import ends_in_loop


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("{% for a in b %}{% for c in a %}{% endfor %}", "{% endfor %}"),
        ("{b.map((a) => (<i>{f(a)}</i>", "))}"),
        ("@for (a of b; track a.id) { @if (a) { {{ a }} }", "}"),
        ("@foreach (var a in b.Take(2))\n{", "}"),
        ('<div v-if="a > 1" v-for="a in b"><div></div>', "</div>"),
        ('<ng-container *ngFor="let a of b">', "</ng-container>"),
    ],
)
def test_a_loop_holds_only_what_comes_before_its_end(opening, closing):
    assert ends_in_loop(f"{opening}<input>")
    assert not ends_in_loop(f"{opening}{closing}<input>")
