"""The whole site, from the course's notebooks and documents."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from htpy import Node, a, div, h1, h2, p
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from tqdm import tqdm

from ggt.course.lessons import NOTEBOOKS
from ggt.data import DATA
from ggt.formats.links import Kind, Link, fragment_of
from ggt.formats.preferences import my_box
from ggt.formats.scenario_files import Scenario
from ggt.formats.store import MemoryStorage, in_memory
from ggt.hosts.site import frame, notebook_pages, python
from ggt.hosts.site.site_files import Files, integrity, named_by_content
from ggt.lab.pages import static_pages
from ggt.rules.box import Box
from ggt.text.catalogue import ENGLISH, LANGUAGES, N_, _, language, using
from ggt.text.topics import Topic, grouped
from ggt.ui.pictures import emblem

_LINK = re.compile(r' (href|src)="(?!#|[a-z]+:)([^"#]*)([^"]*)"')
#: The documents that have a translation, which is what the catalogue gives for each name.
_TRANSLATED = (
    N_("docs/rules.html"),
    N_("docs/errata.html"),
    N_("docs/box.html"),
    N_("docs/site.html"),
)
#: The notebook in which a card's page and its proofs can be opened live.
_REFERENCE = NOTEBOOKS[15]


class _SitePage(NamedTuple):
    language: str
    body: str
    #: The folder of the course that its links start from.
    folder: str
    #: What it has in common with its translations.
    subject: str
    cells: Sequence[dict[str, Any]] = ()
    #: The bundles of Python that those cells need, besides the core.
    bundles: Sequence[str] = ()


def build(course: Path, preset: MemoryStorage) -> Files:
    """Every file of the site. `preset` is what each reader's storage starts with."""
    runtime = python.python_files()
    loaded = frame.scripts_and_style()
    loaded |= {name: content for name, content in runtime.items() if "/" not in name}
    static = {name: named_by_content(f"static/{name}", content) for name, content in loaded.items()}
    files = {static[name]: content for name, content in loaded.items()}
    # Pyodide's own files keep their names, in a folder that is named by its version.
    files |= {f"static/{name}": content for name, content in runtime.items() if "/" in name}
    files |= frame.home_screen() | {frame.LICENCES: python.licences().encode("utf-8-sig")}
    files |= {f"docs/{path.name}": path.read_bytes() for path in course.glob("docs/*.pdf")}

    pages = dict(_documents(course))
    for code in LANGUAGES:
        with using(code), in_memory(preset):
            for name, subject, body in _card_pages(my_box()):
                pages[name] = _SitePage(code, body, "", subject)
        paths = sorted(course.glob(f"notebooks/{code}/*.ipynb"))
        for file in tqdm(paths, code, leave=False, disable=None):
            with using(code):
                notebook, number = notebook_pages.read_notebook(file, preset), file.name[:2]
                made = notebook_pages.render(file.stem, notebook, preset)
            files |= made.files
            bundles = notebook_pages.wishes(notebook).get("bundles", ())
            page = _SitePage(code, made.body, f"notebooks/{code}", number, made.cells, bundles)
            pages[f"{file.stem}.html"] = page

    present = {*files, *pages}
    about: dict[str, dict[str, str]] = defaultdict(dict)  # by subject, each language's page
    for path, page in pages.items():
        about[page.subject][page.language] = path

    for path, (code, body, folder, subject, cells, bundles) in pages.items():
        with using(code):
            menu = {_("Home"): "00", _("Cards"): "cards", _("Rules"): "docs/rules.html"}
            files[path] = frame.framed_page(
                path,
                _relinked(body, path, folder, present),
                static,
                {label: about[linked][code] for label, linked in menu.items() if about[linked]},
                about["00"] | about[subject],
                _settings(cells, ["core", *bundles], static, preset) if cells else {},
            ).encode()
    files["index.html"] = frame.front_door(about["00"], static).encode()
    return files | {"offline.js": _offline(files), ".nojekyll": b""}


def _documents(course: Path) -> Iterator[tuple[str, _SitePage]]:
    """Each document of docs/ as a page, with its path in the site."""
    originals: dict[str, tuple[str, str]] = {}
    for code in LANGUAGES:
        with using(code):
            for document in _TRANSLATED:
                originals.setdefault(_(document), (code, document))
    for file in sorted(course.glob("docs/*.md")):
        path = f"docs/{file.stem}.html"
        code, subject = originals.get(path, (ENGLISH, path))
        body = markdown2html_mistune(file.read_text(encoding="utf-8"))
        yield path, _SitePage(code, f'<div class="prose">{body}</div>', "docs", subject)


def _relinked(body: str, page: str, folder: str, present: Collection[str]) -> str:
    """Point each link at the site's own file. One that leads out of the site becomes plain text."""

    def relink(found: re.Match[str]) -> str:
        if (target := unquote(unescape(found[2]))) not in present:
            target = posixpath.normpath(f"{folder}/{target}")
            target = re.sub(r"^notebooks/\w+/", "", re.sub(r"\.(ipynb|md)$", ".html", target))
        relative = posixpath.relpath(target, posixpath.dirname(page) or ".")
        return f' {found[1]}="{relative}{found[3]}"' if target in present else ""

    return _LINK.sub(relink, body)


def _settings(
    cells: Sequence[dict[str, Any]],
    bundles: list[str],
    static: dict[str, str],
    preset: MemoryStorage,
) -> dict[str, Any]:
    """What data/site/site.js and worker.js need to run a page's cells."""
    if "search" in bundles:  # warm the search up while the reader is still typing
        cells = [*cells, {"steps": "ggt.lab.find('vest')"}]
    return {
        "cells": cells,
        "preset": notebook_pages.preset_texts(preset),
        "worker": static["worker.js"],
        "python": {
            "folder": f"static/{python.FOLDER}/",
            **{name: static[f"{name}.packed"] for name in ("wasm", "library")},
            "bundles": [static[f"{name}.packed"] for name in bundles],
        },
    }


def _offline(files: Files) -> bytes:
    """The service worker, which keeps the site for use offline, with each file's digest."""
    digests = json.dumps({path: integrity(files[path]) for path in sorted(files)}, indent=0)
    head = f'const BUILD = "{integrity(digests.encode())}";\nconst FILES = {digests};\n\n'
    return head.encode() + (DATA / "site" / "offline.js").read_bytes()


def _card_pages(box: Box) -> Iterator[tuple[str, str, str]]:
    """In the language in use: each page's path in the site, its subject, and its body."""
    index, live = f"cards/{language()}.html", _(_REFERENCE).replace(".ipynb", ".html")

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
        whose = _("This page has our rulings, and does not follow your house rules.")
        note = p(".aside")[whose, " ", proofs[_("See it under yours.")]]
        body = div[h1(hidden=True)[topic.name], html, note, ways]
        yield href(topic), f"cards/{topic.slug}", str(body)
