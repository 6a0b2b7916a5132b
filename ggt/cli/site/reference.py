"""The reference as plain pages, which need no Python."""

from collections.abc import Iterator

from htpy import Node, a, div, h1, h2, p

from ggt.cases.lessons import NOTEBOOKS
from ggt.draw.emblems import emblem
from ggt.draw.pages import static_pages
from ggt.files.links import Kind, Link, fragment_of
from ggt.files.scenarios import Scenario
from ggt.rules.box import Box
from ggt.search.printed import grouped
from ggt.search.topics import Topic
from ggt.words.catalogue import _, language

_LIVE = 15


def pages(box: Box) -> Iterator[tuple[str, str, str]]:
    """In the language in use: each page's path in the site, its subject, and its body."""
    index, live = f"cards/{language()}.html", _(NOTEBOOKS[_LIVE]).replace(".ipynb", ".html")

    def href(thing: Topic | Scenario) -> str:
        if isinstance(thing, Topic):
            return f"cards/{language()}/{thing.slug}.html"
        return f"{live}#{fragment_of(Link(Kind.CASE, thing.id))}"

    def button(topic: Topic) -> Node:
        return a(".button", href=href(topic))[emblem(topic.emblems[0]), topic.name]

    groups = [
        (h2[name], div(".row")[map(button, members)]) for name, members in grouped(box).items()
    ]
    yield index, "cards", str(div(".ggt.ggt-screen")[h1[_("Cards, characters and icons")], groups])
    for topic, html in static_pages(box, href).items():
        proofs = a(href=f"{live}#{fragment_of(Link(Kind.PAGE, topic.slug))}")
        ways = p[a(href=index)[_("← Everything")], " · ", proofs[_("Watch the proofs on a table")]]
        yield href(topic), f"cards/{topic.slug}", str(div[h1(hidden=True)[topic.name], html, ways])
