"""Small components of the kinds that applications are made of. Every third one has a fault."""

from pathlib import Path

COMPONENTS = [
    """<form action="/berths/{n}" method="post">
  <h2>Book berth {n}</h2>
  <label for="vessel-{n}">Vessel</label> <input id="vessel-{n}" name="vessel">
  <label for="nights-{n}">Nights</label> <select id="nights-{n}"><option>1</option><option>2</option></select>
  <p id="hint-{n}">Pay on arrival.</p>
  <button type="submit" aria-describedby="hint-{n}">Book</button>{fault}
</form>""",
    """<style>.card {{ color: #1f2933; background: #fff; padding: 16px }} .card small {{ color: #52606d }}</style>
<article class="card">
  <h3>Crossing {n}</h3>
  <img src="ferry.svg" alt="The ferry at the pier" width="120" height="80">
  <p>Leaves at nine. <small>Bicycles go free.</small></p>
  <a href="/crossings/{n}">Timetable for crossing {n}</a>{fault}
</article>""",
    """<nav aria-label="Section {n}">
  <ul>
    <li><a href="/routes" aria-current="page">Routes</a></li>
    <li><a href="/fares">Fares</a></li>
    <li><a href="/freight">Freight</a></li>
  </ul>{fault}
</nav>""",
    """<table>
  <caption>Tides on day {n}</caption>
  <thead><tr><th scope="col">Time</th><th scope="col">Height</th></tr></thead>
  <tbody><tr><td>06:10</td><td>4.2 m</td></tr><tr><td>12:25</td><td>0.8 m{fault}</td></tr></tbody>
</table>""",
]
FAULTS = [
    '<img src="ferry.svg">',
    '<input name="code">',
    '<button type="button"></button>',
    '<p style="color: #aaa; background: #fff">Subject to weather.</p>',
    '<a href="/more"></a>',
]


def fault_for(number: int) -> str:
    return FAULTS[number % len(FAULTS)] if number % 3 == 0 else ""


def write_components(folder: Path, count: int) -> set[str]:
    """Returns the names of the faulty ones."""
    (folder / "ferry.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2"/>')
    for number in range(count):
        source = COMPONENTS[number % len(COMPONENTS)].format(n=number, fault=fault_for(number))
        (folder / f"component-{number}.html").write_text(source)
    return {f"component-{number}.html" for number in range(count) if fault_for(number)}
