"""A project in all seven dialects: forms and lists with conditions, loops, a shared include and a stylesheet."""

from pathlib import Path
from string import Template

from benchmarks.samples import fault_for


class Sample(Template):
    delimiter = "§"  # every other sign belongs to some dialect


DJANGO = """<form action="{{ action }}" method="post" class="card">
  <h2>Book berth §n for {{ vessel.name }}</h2>
  {% if error %}<p role="alert">{{ error }}</p>{% endif %}
  <label for="nights-{{ berth.id }}">Nights</label> <input id="nights-{{ berth.id }}" value="{{ nights }}">
  <ul>{% for it in extras %}<li><a href="{{ it.url }}">{{ it.name }}</a></li>{% endfor %}</ul>
  {% if vessel.photo %}<img src="{{ vessel.photo }}" alt="{{ vessel.name }}">{% else %}<p>No photo</p>{% endif %}
  {% include "terms.html" %}<button type="submit">Book</button>§fault
</form>"""
TEMPLATES = {
    "templates/berth-§n.html": DJANGO,
    "templates/berth-§n.html.j2": DJANGO,
    "Views/Berth§n.cshtml": """@model Berth
<form asp-action="Book" class="card">
  <h2>Book berth §n for @Model.Vessel.Name</h2>
  @if (Model.Error != null) { <p role="alert">@Model.Error</p> }
  <label asp-for="Nights"></label> <input asp-for="Nights">
  <ul>@foreach (var it in Model.Extras) { <li><a asp-route-id="@it.Id">@it.Name</a></li> }</ul>
  @if (Model.HasPhoto) { <img src="@Model.Photo" alt="@Model.Vessel.Name"> } else { <p>No photo</p> }
  <partial name="_Terms" /><button type="submit">Book</button>§fault
</form>""",
    "Components/Berth§n.razor": """<EditForm Model="berth" OnValidSubmit="Book" class="card">
  <h2>Book berth §n for @vessel.Name</h2>
  @if (error != null) { <p role="alert">@error</p> }
  <label for="nights">Nights</label> <InputNumber id="nights" @bind-Value="berth.Nights" />
  <ul>@foreach (var it in extras) { <li><NavLink href="@it.Url">@it.Name</NavLink></li> }</ul>
  @if (vessel.HasPhoto) { <img src="@vessel.Photo" alt="@vessel.Name"> } else { <p>No photo</p> }
  <button type="submit">Book</button>§fault
</EditForm>
@code { private string? error; private async Task Book() { await Berths.Save(berth); } }""",
    "app/berth-§n.component.html": """<form (ngSubmit)="book()" class="card">
  <h2>Book berth §n for {{ vessel.name }}</h2>
  <p *ngIf="error" role="alert">{{ error }}</p>
  <label [for]="'nights-' + id">Nights</label> <input [id]="'nights-' + id" [(ngModel)]="nights">
  <ul>@for (it of extras; track it.id) { <li><a [routerLink]="it.url">{{ it.name }}</a></li> }</ul>
  @if (vessel.photo) { <img [src]="vessel.photo" [alt]="vessel.name"> } @else { <p>No photo</p> }
  <button type="submit">Book</button>§fault
</form>""",
    "src/Berth§n.vue": """<template><form @submit.prevent="book" class="card">
  <h2>Book berth §n for {{ vessel.name }}</h2>
  <p v-if="error" role="alert">{{ error }}</p>
  <label :for="`nights-${id}`">Nights</label> <input :id="`nights-${id}`" v-model="nights">
  <ul><li v-for="it in extras" :key="it.id"><RouterLink :to="it.url">{{ it.name }}</RouterLink></li></ul>
  <img v-if="vessel.photo" :src="vessel.photo" :alt="vessel.name"><p v-else>No photo</p>
  <button type="submit">Book</button>§fault
</form></template>""",
    "src/Berth§n.tsx": """export function Berth({ id, vessel, extras, error }: Props) {
  return <form onSubmit={book} className="card">
    <h2>Book berth §n for {vessel.name}</h2>
    {error && <p role="alert">{error}</p>}
    <label htmlFor={`nights-${id}`}>Nights</label> <input id={`nights-${id}`} value={nights} />
    <ul>{extras.map((it) => <li key={it.id}><a href={it.url}>{it.name}</a></li>)}</ul>
    {vessel.photo ? <img src={vessel.photo} alt={vessel.name} /> : <p>No photo</p>}
    <button type="submit">Book</button>§fault
  </form>;
}""",
}
TERMS = '<p><a href="/terms">Terms of booking</a></p>'
SHARED = {
    "a11y-studio.yaml": "stylesheets: [site.css]\n",
    "site.css": "body { color: #1f2933; background: #fff } .card { padding: 16px } .card li { margin: 12px }",
    "templates/terms.html": TERMS,
    "Views/Shared/_Terms.cshtml": TERMS,
}


def write_templates(folder: Path, count: int) -> set[str]:
    """Returns the paths of the faulty ones."""
    files, faulty, kinds = dict(SHARED), set(), list(TEMPLATES.items())
    for number in range(count):
        path, source = kinds[number % len(kinds)]
        path = Sample(path).substitute(n=number)
        fault = fault_for(number)
        files[path] = Sample(source).substitute(n=number, fault=_as_jsx(fault) if path.endswith(".tsx") else fault)
        faulty |= {path} if fault else set()
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return faulty


def with_conditions(count: int) -> str:
    """A Razor view with independent conditions. The last one hides a fault in its else."""
    rows = [
        f"@if (Model.Stop{n}) {{ <p>Calls at @Model.Port{n}</p> }} else {{ <p>Passes by</p> }}" for n in range(count)
    ]
    return "\n".join([*rows[:-1], '@if (Model.HasPhoto) { <p>Photo</p> } else { <img src="ferry.svg"> }'])


def _as_jsx(markup: str) -> str:
    markup = markup.replace('style="color: #aaa; background: #fff"', 'style={{ color: "#aaa", background: "#fff" }}')
    return markup if "</" in markup else markup.replace(">", " />")
