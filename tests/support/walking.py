"""Walks a running studio by its links and forms, to find the pages that there are."""

from collections import Counter, deque
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import parse_qsl, unquote, urldefrag, urljoin, urlsplit

import httpx
import lxml.html
from django.urls import resolve

SAMPLES_OF_A_KIND = 2


def view_of(address):
    """What answers an address. Django's admin has one view for each job, whatever the model."""
    match = _match(address)
    return f"admin/{match.func.__name__}" if match.namespace == "admin" else match.route


@dataclass(eq=False)
class Page:
    address: str
    html: str
    name: str | None = None  # for one that cannot be had again by asking for its address
    view: str | None = None  # whose page it is: none for an error, or the answer to a form

    def __str__(self):
        return self.name or self.address

    @cached_property
    def tree(self):
        return lxml.html.fromstring(self.html)

    @cached_property
    def parts(self):
        """What the page is built of. Django's admin names its classes after each model's fields."""
        is_admin = "/admin/" in self.address
        return {(it.tag, is_admin or it.get("class"), it.get("role"), it.get("type")) for it in self.tree.iter("*")}

    @cached_property
    def shows(self):
        """What must be audited, and this page stands for: a view, one of its tabs, or an error."""
        if self.view is None:
            return set() if self.address else {self.name}
        tab = dict(parse_qsl(urlsplit(self.address).query)).get("tab")
        return {self.view, (_match(self.address).func, tab)} if tab else {self.view}

    @property
    def links(self):
        return [urldefrag(urljoin(self.address, it)).url for it in self.tree.xpath("//a/@href")]

    @property
    def demanding_forms(self):
        """The addresses of the forms that would be refused if sent blank."""
        forms = self.tree.xpath("//form[@method='post'][.//*[@required]]")
        return [urljoin(self.address, it.get("action", "")) for it in forms]


class Person(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, follow_redirects=True, timeout=300)

    def open_once(self, address):
        """For a page that is gone once it has been used."""
        response = self.get(address).raise_for_status()
        view = view_of(str(response.url))
        return Page(str(response.url), response.text, view, view)

    def press(self, page, words, **fields):
        """Sends the form that has a button with these words."""
        button = page.tree.xpath("//form//button[normalize-space() = $words]", words=words)[0]
        form = next(button.iterancestors("form"))
        pressed = {button.get("name"): button.get("value", "")} if button.get("name") else {}
        address = urljoin(page.address, form.get("action", ""))
        return self.submit(address, **dict(form.form_values()) | pressed | fields)

    def submit(self, address, **fields):
        [token] = (value for name, value in self.cookies.items() if "csrf" in name)
        response = self.post(address, data=fields | {"csrfmiddlewaretoken": token})
        assert response.status_code < 500, address
        return Page(str(response.url), response.text, f"the answer to {address}") if is_page(response) else None


def is_page(response):
    is_html = response.headers.get("content-type", "").startswith("text/html")
    return is_html and response.text.lstrip().lower().startswith("<!doctype")


def walk(person, *starts):
    """Returns samples of every kind of page that links lead to, and the views that answered with something else."""
    origin = str(person.base_url).rstrip("/")
    waiting = deque(urljoin(origin, it) for it in starts)
    known, sampled, pages, no_pages = set(waiting), Counter(), [], set()
    while waiting:
        address = waiting.popleft()
        sample = _sample_of(address)
        sampled[sample] += 1
        if sampled[sample] > (1 if "/admin/" in address else SAMPLES_OF_A_KIND) or view_of(address) in no_pages:
            continue
        response = person.get(address, follow_redirects=False)
        assert response.status_code < 400, f"A link leads to {address}, which answers {response.status_code}."
        if is_page(response):
            pages.append(page := Page(address, response.text, view=view_of(address)))
            found = [it for it in dict.fromkeys(page.links) if it.startswith(f"{origin}/") and it not in known]
            known.update(found)
            waiting += found
        elif not response.is_redirect:
            no_pages.add(view_of(address))
    return pages, no_pages


def _sample_of(address):
    return _match(address).route, dict(parse_qsl(urlsplit(address).query)).get("tab")


def _match(address):
    return resolve(unquote(urlsplit(address).path))


def fewest(pages):
    """Pages that between them show every view, tab and part, those that add the most first."""
    chosen, seen = [], set()

    def news(page):
        return len(page.parts - seen) + len(page.shows - seen)

    # A page that can be asked for wins a tie with a copy, and a short one with a long one.
    while news(best := max(pages, key=lambda it: (news(it), it.name is None, -len(it.html)))):
        chosen.append(best)
        seen |= best.parts | best.shows
    for page in reversed(chosen.copy()):  # later ones may have made it needless
        others = set().union(*(it.parts | it.shows for it in chosen if it is not page))
        if page.parts | page.shows <= others:
            chosen.remove(page)
    return chosen
