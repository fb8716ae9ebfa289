import pytest

STYLE = "<style>* { margin: 0 } p { color: #ccc; background: #fff } p:hover { color: #000 }</style>"
PAGE = f'<!doctype html><html lang="en"><title>Fares</title>{STYLE}<main><p>Fares</p></main>'


@pytest.mark.parametrize("text", [f"{STYLE}<p>Fares</p>", PAGE, f"{PAGE}<script>document.title += ''</script>"])
def test_text_in_the_top_left_corner_is_not_judged_as_hovered(audit, text):
    results = audit({f"{number}.html": text.replace("Fares", f"Fares {number}") for number in range(6)}, quick=True)

    assert [[it.rule_id for it in file.violations].count("color-contrast") for file in results.values()] == [1] * 6
