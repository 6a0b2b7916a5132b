"""The whole site, from the course's notebooks and documents."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from nbconvert.filters.markdown_mistune import markdown2html_mistune
from tqdm import tqdm

from ggt.cli.site import frame, notebooks, npm, python, reference
from ggt.cli.site.files import Files, named_by_content
from ggt.data import DATA
from ggt.files.my_box import my_box
from ggt.files.storage import Memory, in_memory
from ggt.words.catalogue import ENGLISH, LANGUAGES, N_, _, using

_LINK = re.compile(r' (href|src)="(?!#|[a-z]+:)([^"#]*)([^"]*)"')
#: The documents that have a translation, which is what the catalogue gives for each name.
_TRANSLATED = (N_("docs/rules.html"), N_("docs/box.html"), N_("docs/site.html"))


class _Page(NamedTuple):
    language: str
    body: str
    #: The folder of the course that its links start from.
    folder: str
    #: What it has in common with its translations.
    subject: str
    cells: list[dict[str, Any]]


def build(course: Path, preset: Memory) -> Files:
    """Every file of the site. `preset` is what each reader's storage starts with."""
    runtime = python.python_files()
    loaded = {**frame.scripts_and_style(), **{k: it for k, it in runtime.items() if "/" not in k}}
    static = {name: named_by_content(f"static/{name}", it) for name, it in loaded.items()}
    files = {static.get(name, f"static/{name}"): it for name, it in (runtime | loaded).items()}
    files |= frame.home_screen() | {frame.LICENCES: python.licences().encode("utf-8-sig")}
    files |= {f"docs/{path.name}": path.read_bytes() for path in course.glob("docs/*.pdf")}

    pages = dict(_documents(course))
    for code in LANGUAGES:
        with using(code), in_memory(preset):
            for name, subject, body in reference.pages(my_box()):
                pages[name] = _Page(code, body, "", subject, [])
        paths = sorted(course.glob(f"notebooks/{code}/*.ipynb"))
        for file in tqdm(paths, code, leave=False, disable=None):
            with using(code):
                notebook, number = notebooks.read(file, preset), file.name[:2]
                made = notebooks.render(file.stem, notebook, preset, at_once=number == "00")
            files |= made.files
            page = _Page(code, made.body, f"notebooks/{code}", number, made.cells)
            pages[f"{file.stem}.html"] = page

    present = {*files, *pages}
    about: dict[str, dict[str, str]] = defaultdict(dict)  # by subject, each language's page
    for path, page in pages.items():
        about[page.subject][page.language] = path

    for path, (code, body, folder, subject, cells) in pages.items():
        with using(code):
            menu = {_("Home"): "00", _("Cards"): "cards", _("Rules"): "docs/rules.html"}
            files[path] = frame.page(
                path,
                _relinked(body, path, folder, present),
                static,
                {label: about[it][code] for label, it in menu.items() if about[it]},
                about["00"] | about[subject],
                _settings(cells, static, preset) if cells else {},
            ).encode()
    files["index.html"] = frame.front_door(about["00"], static).encode()
    return files | {"offline.js": _offline(files), ".nojekyll": b""}


def _documents(course: Path) -> Iterator[tuple[str, _Page]]:
    originals: dict[str, tuple[str, str]] = {}
    for code in LANGUAGES:
        with using(code):
            originals |= {_(it): (code, it) for it in _TRANSLATED if _(it) not in originals}
    for file in sorted(course.glob("docs/*.md")):
        path = f"docs/{file.stem}.html"
        code, subject = originals.get(path, (ENGLISH, path))
        body = markdown2html_mistune(file.read_text(encoding="utf-8"))
        yield path, _Page(code, f'<div class="prose">{body}</div>', "docs", subject, [])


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
    cells: list[dict[str, Any]], static: dict[str, str], preset: Memory
) -> dict[str, Any]:
    """What data/site/site.js and worker.js need to run a page's cells."""
    bundles = ["core", *(name for name, words in python.EXTRAS.items() if words in str(cells))]
    if "search" in bundles:  # while the reader is still typing
        cells = [*cells, {"steps": "ggt.lab.find('vest')"}]
    return {
        "cells": cells,
        "preset": notebooks.preset_texts(preset),
        "worker": static["worker.js"],
        "python": {
            "folder": f"static/{python.FOLDER}/",
            **{name: static[f"{name}.packed"] for name in ("wasm", "library")},
            "bundles": [static[f"{name}.packed"] for name in bundles],
        },
    }


def _offline(files: Files) -> bytes:
    digests = json.dumps({path: npm.integrity(files[path]) for path in sorted(files)}, indent=0)
    head = f'const BUILD = "{npm.integrity(digests.encode())}";\nconst FILES = {digests};\n\n'
    return head.encode() + (DATA / "site" / "offline.js").read_bytes()
