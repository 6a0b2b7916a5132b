"""The whole site, from the course's notebooks and documents."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from htpy import Node, a, div, h1, h2, p
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from tqdm import tqdm

from ggt.course.lessons import NOTEBOOKS, own_lessons, own_notebooks, subject_of
from ggt.data import DATA
from ggt.formats.links import Kind, Link, fragment_of
from ggt.formats.preferences import my_box
from ggt.formats.scenario_files import Scenario
from ggt.formats.store import MemoryStorage, in_memory
from ggt.hosts.copying import changed_by_reader
from ggt.hosts.running import load_notebook
from ggt.hosts.serving import language_of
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
#: The subject of the page that each label leads to.
_MENU = {
    N_("Home"): "00",
    N_("Tonight"): "20",
    N_("Cards"): "cards",
    N_("Rules"): "docs/rules.html",
}
_PICTURE_KINDS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".pdf")
#: The notebook in which a card's page and its proofs can be opened live.
_REFERENCE = NOTEBOOKS[15]


class _SitePage(NamedTuple):
    language: str
    body: str
    #: The folder of the course that its links start from.
    folder: str
    #: What it has in common with its translations.
    subject: str
    #: What data/site/site.js needs to know of it, such as the cells to run.
    settings: Mapping[str, Any] = {}


class _Source(NamedTuple):
    """A notebook: its path in the course, its file, and whether a teacher wrote or changed it."""

    name: str
    file: Path
    theirs: bool
    subject: str


def build(
    course: Path,
    preset: MemoryStorage,
    own: Path | None = None,
    warn: Callable[[str], object] = print,
) -> Files:
    """Every file of the site.

    `preset` is what each reader's storage starts with. `own` is a reader's copy of the course, with
    the lessons that they added or changed. Each cell of theirs that cannot work is told to `warn`.
    """
    runtime = python.python_files()
    loaded = frame.scripts_and_style()
    loaded |= {name: content for name, content in runtime.items() if "/" not in name}
    static = {name: named_by_content(f"static/{name}", content) for name, content in loaded.items()}
    files = {static[name]: content for name, content in loaded.items()}
    # Pyodide's own files keep their names, in a folder that is named by its version.
    files |= {f"static/{name}": content for name, content in runtime.items() if "/" in name}
    files |= frame.home_screen() | {frame.LICENCES: python.licences().encode("utf-8-sig")}
    for path in (path for kind in ("pdf", "svg") for path in course.glob(f"docs/*.{kind}")):
        files[f"docs/{path.name}"] = path.read_bytes()

    pages = dict(_documents(course))
    for code in LANGUAGES:
        with using(code), in_memory(preset):
            for name, subject, body in _card_pages(my_box()):
                pages[name] = _SitePage(code, body, "", subject)
    addresses, theirs = {}, {}
    for source in tqdm([*_notebooks(course, own)], leave=False, disable=None):
        address = re.sub(r"[#?%:\\]", "-", source.file.stem)
        while f"{address}.html".lower() in map(str.lower, [*pages, "index.html"]):
            address += "-2"
        addresses[source.name] = f"{address}.html"
        pages[f"{address}.html"] = page = _notebook_page(source, address, preset, files)
        if source.theirs and page.settings["cells"]:
            theirs[str(source.file)] = {**page.settings, "language": page.language, "address": ""}
    for file, number, cause in python.failures(theirs) if theirs else ():
        message = _("{path}: cell {number} cannot work on the site, and keeps its picture. {cause}")
        warn(message.format(path=file, number=number, cause=cause))

    about: dict[str, dict[str, str]] = defaultdict(dict)  # by subject, each language's page
    for address, page in pages.items():
        about[page.subject].setdefault(page.language, address)

    def found(target: str) -> str | None:
        """Where a file of the course is in the site. A teacher's picture is added to it."""
        target = addresses.get(target) or re.sub(r"\.md$", ".html", target)
        picture = own and target.endswith(_PICTURE_KINDS) and not target.startswith("..")
        if own and picture and target not in files and (own / target).is_file():
            files[target] = (own / target).read_bytes()
        return target if target in files or target in pages else None

    for address, (code, body, folder, subject, settings) in pages.items():
        with using(code):
            menu = {_(label): about[to][code] for label, to in _MENU.items() if about[to]}
            if own and subject == "00":
                added = own_lessons(own / folder, code).items()
                titles = {found(posixpath.normpath(f"{folder}/{to}")): title for to, title in added}
                settings = {**settings, "lessons": titles}
            files[address] = frame.framed_page(
                address,
                _relinked(body, address, folder, found),
                static,
                menu,
                about["00"] | about[subject],
                _settings(settings, static, files, preset),
            ).encode()
    files["index.html"] = frame.front_door(about["00"], static).encode()
    return _with_offline_copy(files) | {".nojekyll": b""}


def _notebooks(course: Path, own: Path | None) -> Iterator[_Source]:
    """Our notebooks, or a reader's changed copies of them, and then those that they added."""
    for file in sorted(course.glob("notebooks/*/*.ipynb")):
        name = file.relative_to(course).as_posix()
        changed = own is not None and changed_by_reader(own, name)
        yield _Source(name, own / name if own and changed else file, changed, file.name[:2])
    for file in own_notebooks(own) if own and own.resolve() != course.resolve() else ():
        assert own
        yield _Source(file.relative_to(own).as_posix(), file, True, f"own {subject_of(file)}")


def _notebook_page(source: _Source, address: str, preset: MemoryStorage, files: Files) -> _SitePage:
    """A notebook's page. Its pictures are added to `files`."""
    folder = posixpath.dirname(source.name)
    code = source.file.parent.name
    code = code if code in LANGUAGES else language_of(load_notebook(source.file))
    with using(code):
        notebook = notebook_pages.read_notebook(source.file, preset, source.theirs)
        made = notebook_pages.render(address, notebook, preset)
    files |= made.files
    wishes = notebook_pages.wishes(notebook)
    settings = {"cells": made.cells, **{key: wishes.get(key) for key in ("bundles", "shows_code")}}
    if source.theirs:
        settings["bundles"] = ["search", "workbooks"]
        settings["beside"] = notebook_pages.named_files(notebook, source.file.parent)
    return _SitePage(code, made.body, folder, source.subject, settings)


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


def _relinked(body: str, page: str, folder: str, found: Callable[[str], str | None]) -> str:
    """Point each link at the site's own file. One that leads out of the site becomes plain text."""

    def relink(link: re.Match[str]) -> str:
        path = unquote(unescape(link[2]))
        target = found(posixpath.normpath(posixpath.join(folder, path))) or found(path)
        relative = target and posixpath.relpath(target, posixpath.dirname(page) or ".")
        return f' {link[1]}="{quote(relative)}{link[3]}"' if relative else ""

    return _LINK.sub(relink, body)


def _settings(
    own: Mapping[str, Any], static: dict[str, str], files: Files, preset: MemoryStorage
) -> dict[str, Any]:
    """What data/site/site.js and worker.js need to show a page, and to run its cells."""
    settings = {
        "cells": [],
        **own,
        "build": integrity(repr((static, notebook_pages.preset_texts(preset))).encode()),
    }
    if not settings["cells"]:
        return settings

    def packed(name: str) -> tuple[str, int]:
        return static[f"{name}.packed"], len(files[static[f"{name}.packed"]])

    if "search" in (bundles := settings.pop("bundles") or ()):  # warm it up while the reader types
        warming = {"number": 0, "slots": [], "steps": "import ggt", "last": "ggt.lab.find('vest')"}
        settings["cells"] = [*settings["cells"], warming]
    return settings | {
        "preset": notebook_pages.preset_texts(preset),
        "worker": static["worker.js"],
        "python": {
            "folder": f"static/{python.FOLDER}/",
            **{name: packed(name) for name in ("wasm", "library")},
            "bundles": [*map(packed, ["core", *bundles])],
        },
    }


def _with_offline_copy(files: Files) -> Files:
    """Give each page its digest, and add the service worker that keeps the site for use offline."""
    digests = {path: integrity(files[path]) for path in sorted(files)}
    pages = {
        path: content.replace(frame.DIGEST.encode(), digests[path].encode(), 1)
        for path, content in files.items()
        if path.endswith(".html")
    }
    listed = json.dumps(digests, indent=0)
    head = f'const BUILD = "{integrity(listed.encode())}";\nconst FILES = {listed};\n\n'
    return (
        files | pages | {"offline.js": head.encode() + (DATA / "site" / "offline.js").read_bytes()}
    )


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
