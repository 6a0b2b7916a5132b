"""From a notebook to the body of its page, and to the cells that bring that page to life."""

import io
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from functools import cache, partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import htpy
import nbformat
from htpy import Node, a, b, div, em, fragment, img, label, p, span, sup
from markupsafe import Markup
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from ggt.data import DATA
from ggt.errors import InputError
from ggt.formats.store import MemoryStorage, in_memory
from ggt.graphs.explorer_screen import Explorer
from ggt.hosts.panel import Panel
from ggt.hosts.running import CellFailed, load_notebook, rerun, run_cells, steps_and_last
from ggt.hosts.site.site_files import Files, named_by_content, remembered, write_all
from ggt.study.charts import Chart
from ggt.study.forms import Form
from ggt.text.catalogue import _, language
from ggt.text.rulebook import Rule, rulebook
from ggt.ui.prose import our_reason
from ggt.ui.screen import still_hint

#: The tags of a cell that shows a graph or a chart with lists, and of one that draws new charts.
_DRAWN_AHEAD, _NEEDS_MATPLOTLIB = "ggt-drawn-ahead", "ggt-needs-matplotlib"
#: The tag of a cell that no screen needs, and that would keep a phone waiting.
_NOT_RUN = "ggt-not-run"
#: A notebook's link to itself in another language, which the site's menu has.
_TO_TRANSLATION = re.compile(r'<a href="\.\./\w\w/[\w-]+\.ipynb">\w+</a>')
#: A lesson's mark of its source, which links to a rule.
_SOURCE = re.compile(r'<sup><a href="[^"#]*#([a-z_]+\.[a-z_]+)">([^<]*)</a></sup>')
_SECONDS_FOR_A_CELL = 1200
_PICTURES, _NOTEBOOKS = "pictures/", "notebooks/"


class Rendered(NamedTuple):
    """A notebook, ready for a page."""

    body: Markup
    #: What `browser.BrowserVisit` runs.
    cells: list[dict[str, Any]]
    #: The pictures, and the notebook itself.
    files: Files


def wishes(notebook: NotebookNode) -> dict[str, Any]:
    """What a notebook's metadata asks of the site. docs/site.md lists the keys."""
    return dict(notebook.metadata.get("ggt", {}))


def render(name: str, notebook: NotebookNode, preset: MemoryStorage) -> Rendered:
    """Render a notebook. The front page's screens show their first pages instead of stills."""
    notebook, front_page = deepcopy(notebook), wishes(notebook).get("front_page")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    numbers = [n for n, cell in enumerate(notebook.cells, 1) if cell.cell_type == "code"]
    tags = [cell.metadata.get("tags", ()) for cell in code]
    sources = ["" if _NOT_RUN in tags[n] else cell.source for n, cell in enumerate(code)]
    last = max((n for n, tagged in enumerate(tags, start=1) if _DRAWN_AHEAD in tagged), default=0)
    make = partial(_drawn, code[:last], preset)
    drawn = remembered(name, make, sources, preset_texts(preset)) if last else {}
    files = {path: content for path, content in drawn.items() if path.startswith(_PICTURES)}
    values = list(_values(code, preset)) if front_page else []
    cells: list[dict[str, Any]] = []
    drawings, told_of_pictures = [], False
    for slot, cell in enumerate(code):
        about = json.loads(drawn.get(str(slot), b"{}"))
        if page := about.pop("first", ""):  # a graph is laid out by the page, and needs no picture
            cell.outputs[-1].data = {"text/html": page}
        for output in cell.outputs:
            _as_html(output, files)
        html, slots = _html_of(cell), []
        if about:
            drawings.append({"number": numbers[slot], "slots": [str(slot)], "drawn": about})
            _replace(cell, _slot(str(slot), html, "page" if page else ""))
        else:
            first = values[slot].screen.render() if values and str(still_hint()) in html else ""
            slots = _make_slots(cell, str(slot), first)
        steps, shown = steps_and_last(sources[slot])
        cells.append({"number": numbers[slot], "slots": slots, "steps": steps, "last": shown})
        if _NEEDS_MATPLOTLIB in tags[slot]:
            text = _(
                "This part draws new charts with matplotlib, a library that does not run in a "
                "browser. It works in the notebook, on a computer."
            )
            _replace(cell, _needs_notebook(name, text))
        elif _PICTURES in html and not told_of_pictures:
            text = _(
                "The charts were drawn when this site was built. Tap one to enlarge it. For ones "
                "that follow your own box and house rules, use the notebook."
            )
            _replace(cell, [_needs_notebook(name, text), Markup(_html_of(cell))])
        told_of_pictures |= _PICTURES in html
    while cells and not cells[-1]["slots"]:  # nothing after the last screen need be run
        cells.pop()
    if told_of_pictures:
        files[f"{_NOTEBOOKS}{name}.ipynb"] = _without_outputs(notebook)
    body, _resources = _exporter().from_notebook_node(notebook, {"code": _("Code")})
    body = _SOURCE.sub(_unfolding, _TO_TRANSLATION.sub("", body))
    return Rendered(Markup(body), [*cells, *drawings], files)


def read_notebook(path: Path, preset: MemoryStorage, theirs: bool = False) -> NotebookNode:
    """A notebook, with the outputs that it has for a reader who starts with the `preset`.

    One that is `theirs`, a teacher's, is run afresh, as it may have been saved in any state.
    """
    notebook = load_notebook(path)
    if theirs or (preset.texts and wishes(notebook).get("follows_box")):
        with TemporaryDirectory() as folder:
            files = {name: text.encode() for name, (text, _date) in preset.texts.items()}
            write_all(Path(folder), files)
            try:
                rerun(notebook, path, _SECONDS_FOR_A_CELL, GGT_COURSE=folder, GGT_LANG=language())
            except CellFailed as failure:
                raise InputError(str(failure)) from None
    return notebook


def named_files(notebook: NotebookNode, folder: Path) -> dict[str, str]:
    """In base 64, the files beside a notebook that its code names, such as an exercise's."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    names = re.findall(r"""["']((?:[\w -]+/)*[\w -]+\.(?:toml|csv|json|xlsx|py))["']""", code)
    found = {name: folder / name for name in names if (folder / name).is_file()}
    return {name: b64encode(path.read_bytes()).decode() for name, path in found.items()}


def preset_texts(preset: MemoryStorage) -> dict[str, tuple[str, float]]:
    """What a reader starts with, undated so that the same box gives the same site."""
    return {name: (text, 0) for name, (text, _date) in preset.texts.items()}


@cache
def _exporter() -> HTMLExporter:
    template = (DATA / "site" / "notebook.html.j2").read_text(encoding="utf-8")
    return HTMLExporter(raw_template=template, template_name="basic")


def _values(code: list[NotebookNode], preset: MemoryStorage) -> Iterator[Any]:
    """What each cell ends with, for a reader who starts with the `preset`."""
    with in_memory(deepcopy(preset)), redirect_stdout(io.StringIO()):
        yield from run_cells(code)


def _drawn(code: list[NotebookNode], preset: MemoryStorage) -> Files:
    """What stands for each graph and each chart with lists, by its cell's number, and pictures."""
    files: Files = {}
    for slot, value in enumerate(_values(code, preset)):
        if about := stand_in(value, files):
            files[str(slot)] = json.dumps(about).encode()
    return files


def stand_in(value: object, files: Files) -> dict[str, Any] | None:
    """What `drawn.drawn_screen` needs to show a value, whose pictures are added to `files`."""
    if isinstance(value, Panel) and isinstance(screen := value.screen, Explorer):
        return screen.trail[0]._asdict() | {"first": screen.render()}
    lists = isinstance(value, Form) and all(hasattr(one, "options") for one in value.controls)
    if not (isinstance(value, Form) and value.chart and lists):
        return None
    controls, charts = value.controls, {}
    chosen = [control.index for control in controls]
    for choice in [*product(*(range(len(control.options)) for control in controls)), chosen]:
        for control, index in zip(controls, choice, strict=True):
            control.index = index
        results = list(value.work())
        chart = next(result for result in results if isinstance(result, Chart))
        picture = chart.svg().encode()
        files[path := named_by_content(f"{_PICTURES}chart.svg", picture)] = picture
        remarks = [str(result) for result in results if result is not chart]
        charts[json.dumps(choice)] = path, repr(chart), remarks
    menus = [(control.description, control._options_labels) for control in controls]
    return {"menus": menus, "chosen": chosen, "charts": charts}


def _as_html(output: NotebookNode, files: Files) -> None:
    """Put a picture in a file of its own, so that the page's words need not wait for it."""
    if picture := output.get("data", {}).pop("image/png", None):
        png = b64decode(picture)
        files[path := named_by_content(f"{_PICTURES}chart.png", png)] = png
        width, height = (str(int.from_bytes(png[at : at + 4])) for at in (16, 20))
        alt = output.metadata.get("image/png", {}).get("alt") or output.data["text/plain"]
        shown = img(src=path, alt=alt, width=width, height=height, loading="lazy")
        output.data["text/html"] = str(a(".chart", href=path)[shown])


def _html_of(cell: NotebookNode) -> str:
    return str(cell.outputs[-1].get("data", {}).get("text/html", "")) if cell.outputs else ""


def _replace(cell: NotebookNode, html: Node) -> None:
    cell.outputs[-1].data["text/html"] = str(div[html])


def _make_slots(cell: NotebookNode, name: str, first_page: str) -> list[str]:
    """Turn each still of a screen among a cell's outputs into a slot, and give their names."""
    hint, slots = str(still_hint()), list[str]()
    for output in cell.outputs:
        if hint in (html := output.get("data", {}).get("text/html", "")):
            slots.append(name + "+" * len(slots))
            still = first_page or html.replace(hint, "")
            output.data["text/html"] = str(_slot(slots[-1], still, first_page and "first"))
    return slots


def _slot(name: str, still: str, kind: str = "") -> Node:
    """The place of a screen. The style shows the line that fits how far Python has got.

    Its `kind` is "page" if it holds a page of the screen, and "first" if that takes taps at once.
    """
    needs = _("To come alive, this needs JavaScript, a web address and a recent browser.")
    return div(data_slot=name, class_=kind)[
        p(".state")[
            span(".idle")[needs],
            span(".starting")[_("Getting ready…")],
            span(".failed")[_("This could not start here, and does not answer taps.")],
        ],
        div(class_=["stand-in", kind and "ggt ggt-screen"])[Markup(still)],
    ]


def _unfolding(mark: re.Match[str]) -> str:
    """A source's mark that shows its rule when it is tapped, with no script."""
    if mark[1] not in (rule.name for rule in rulebook()):
        return mark[0]
    rule, box = Rule(mark[1]), htpy.input(type="checkbox")
    told = span(".rule")[b[rule.title], ". ", rule.text, " ", em[our_reason(rule)]]
    return str(fragment[sup(".source")[label[box, Markup(mark[2])]], told])


def _needs_notebook(name: str, text: str) -> Node:
    return p(".aside")[
        text,
        " ",
        a(href=f"{_NOTEBOOKS}{name}.ipynb", download=True)[_("Get this page's notebook")],
        " · ",
        a(href="docs/using.html")[_("How to run it")],
    ]


def _without_outputs(notebook: NotebookNode) -> bytes:
    bare = deepcopy(notebook)
    for cell in bare.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return str(nbformat.writes(bare)).encode()
