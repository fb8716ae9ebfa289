import json

import pytest

from audits.engine.colours.css import nearest_passing, ratio, shares_hue
from audits.engine.colours.tokens import Tokens, read_tokens


def test_a_flat_map_gives_its_colours_and_threshold():
    text = '\ufeff{"text": "#222", "gap": "4px", "weight": 700, "contrastThreshold": "7:1"}'

    assert read_tokens(text) == Tokens({"text": "#222"}, 7)


def test_design_tokens_follow_aliases_and_colour_objects():
    colour = {
        "$type": "color",
        "red": {"$value": {"colorSpace": "srgb", "components": [1, 0, 0]}},
        "blue": {"$value": {"colorSpace": "hsl", "components": [240, 100, 50], "alpha": 0.2}},
        "danger": {"$value": "{colour.red}"},
        "loop": {"$value": "{colour.loop}"},
    }

    assert read_tokens(json.dumps({"colour": colour})).colours == {
        "colour.red": "#ff0000",
        "colour.blue": "#0000ff33",
        "colour.danger": "#ff0000",
    }


def test_css_gives_its_custom_properties():
    text = ":root { --ink: rgb(1 2 3); /* --old: red; */ --text: var(--ink); --gap: 4px }"

    assert read_tokens(text).colours == {"--ink": "rgb(1 2 3)", "--text": "rgb(1 2 3)"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"a": ', "not valid JSON"), ("ink = red", "No colour"), ('{"contrastThreshold": 45}', "1 to 21")],
)
def test_what_is_no_token_file_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_tokens(text)


@pytest.mark.parametrize("colour", ["#9db4c8", "#ffcc00", "#ff8080", "#7ee787"])
def test_the_nearest_colour_just_passes_and_keeps_its_hue(colour):
    found = nearest_passing(colour, "#ffffff", 4.5, lighter=False)

    assert 4.5 <= ratio(found, "#ffffff") < 4.6
    assert shares_hue(found, colour)
