"""What every notebook must be, beyond passing nbval."""

import ast
import json
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager

import ggt
from ggt.hosts.copying import PARTS
from ggt.text.catalogue import LANGUAGES

ROOT = Path(__file__).resolve().parent.parent
SETS = {code: sorted((ROOT / "notebooks" / code).glob("*.ipynb")) for code in LANGUAGES}
NOTEBOOKS = [path for paths in SETS.values() for path in paths]
PAIRS = [
    (original, path)
    for original in SETS["en"]
    for path in NOTEBOOKS
    if path != original and path.name[:2] == original.name[:2]
]

LINK = re.compile(r"""\]\(<?([^)>\s]+)|\b(?:href|src)=["']([^"']+)""")
PICTURE = re.compile(r'"image/(?:png|jpeg)": "[^"]*"|base64,[\w+/=]+')
MACHINE_PATH = re.compile(
    r"(?<![\w.])/(?:home|Users|root|tmp|work|opt|usr)/|\b[A-Z]:\\\\\w{2}|site-packages"
)


def name_of(path):
    return f"{path.parent.name}/{path.stem}"


each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=name_of)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def parse(source):
    return ast.parse(TransformerManager().transform_cell(source))


class WithoutTexts(ast.NodeTransformer):
    """Blanks what a translation may change: strings, and the order of an f-string's fields."""

    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        fields = [self.visit(part) for part in node.values if isinstance(part, ast.FormattedValue)]
        return ast.JoinedStr(sorted(fields, key=ast.dump))


def code_of(source):
    return ast.unparse(WithoutTexts().visit(parse(source)))


def private_names(source):
    """Return what the code uses that ggt does not promise."""
    found = []
    for node in ast.walk(parse(source)):
        match node:
            case ast.Attribute(attr=name) if name.startswith("_"):
                found.append(name)
            case ast.Attribute(value=ast.Name(id="ggt"), attr=name) if name not in ggt.__all__:
                found.append(name)
            case ast.ImportFrom(module="ggt", names=names):
                found += [alias.name for alias in names if alias.name not in ggt.__all__]
            case ast.ImportFrom(module=str(name)) | ast.alias(name=name) if name.startswith("ggt."):
                found.append(name)
    return found


def links(path):
    """Return the relative links of a notebook's prose and stored outputs."""
    texts = [re.sub(r"(?s)(`+).*?\1", "", cell.source) for cell in cells(path, "markdown")]
    for cell in cells(path, "code"):
        for output in cell.outputs:
            data = output.get("data", {})
            texts += [
                data.get("text/markdown", ""),
                re.sub(r"(?s)<svg.*?</svg>", "", data.get("text/html", "")),
            ]
    addresses = [urlsplit(a or b) for text in texts for a, b in LINK.findall(text)]
    return [address for address in addresses if not address.scheme]


def anchors(path):
    """Return the places in a notebook that a link can name."""
    prose = "\n".join(cell.source for cell in cells(path, "markdown"))
    headings = re.findall(r"(?m)^#+ +(.+?) *$", prose)
    named = re.findall(r"""\bid=["']([^"']+)""", prose)
    return [re.sub(r"[*`]", "", heading).replace(" ", "-") for heading in headings] + named


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_has_every_lesson(code):
    count = max(1, *map(len, SETS.values()))
    assert [path.name[:3] for path in SETS[code]] == [f"{n:02}-" for n in range(count)]


@pytest.mark.parametrize(("original", "translation"), PAIRS, ids=name_of)
def test_a_translation_has_the_same_code(original, translation):
    ours, theirs = ([code_of(c.source) for c in cells(p, "code")] for p in (original, translation))
    assert ours == theirs


def test_only_texts_and_comments_may_differ():
    assert code_of('f(1, f"{a} and {b}", "x")  # one') == code_of('f(1, f"{b} e {a}", "y")  # um')
    assert code_of('f(1, "x")') != code_of('f(2, "x")')
    assert code_of('f"{a}"') != code_of('f"{b}"')


@each_notebook
def test_the_first_cell_names_the_language(path):
    first = ast.unparse(parse(cells(path, "code")[0].source))
    assert first == f"import ggt\nggt.set_language({path.parent.name!r})"


@each_notebook
def test_nbval_checks_every_cell(path):
    for cell in cells(path, "code"):
        assert cell.execution_count, f"never run, so never compared: {cell.source!r}"
        assert not re.search("NBVAL_|PYTEST_VALIDATE", cell.source)
        assert not re.search("nbval|pytest|raises", " ".join(cell.metadata.get("tags", [])))


@each_notebook
def test_nothing_of_a_kernel_or_a_machine_is_stored(path):
    notebook = nbformat.read(path, 4)
    stored = PICTURE.sub("", json.dumps(notebook))
    assert "vnd.jupyter.widget" not in stored, "store outputs with `ggt refresh`"
    assert MACHINE_PATH.findall(stored) == []
    assert notebook.metadata.kernelspec.name == "python3"
    for cell in cells(path, "code"):
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"


@each_notebook
def test_links_work_in_the_readers_copy(path):
    for link in links(path):
        target = (path.parent / unquote(link.path)).resolve() if link.path else path
        assert target.is_file(), link.geturl()
        assert target.relative_to(ROOT).parts[0] in PARTS, f"not shipped: {link.geturl()}"
        if link.fragment and target.suffix == ".ipynb":
            assert unquote(link.fragment) in anchors(target), link.geturl()


@each_notebook
def test_only_public_names_are_used(path):
    assert [name for cell in cells(path, "code") for name in private_names(cell.source)] == []


@pytest.mark.parametrize(
    "source",
    [
        "game._state",
        "ggt.cli.main()",
        "import ggt.cli",
        "from ggt import cli",
        "from ggt.cli import main",
    ],
)
def test_a_private_name_is_noticed(source):
    assert private_names(source)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name_of)
def test_the_metadata_tells_the_site_what_the_code_needs(path):
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code, wishes = "".join(cell.source for cell in cells), notebook.metadata.get("ggt", {})
    bundles = {"workbooks": "ggt.box", "search": "ggt.lab"}
    assert wishes.get("bundles", []) == [name for name, call in bundles.items() if call in code]
    assert wishes.get("follows_box", False) == ("my_box(" in code)
    assert wishes.get("front_page", False) == path.name.startswith("00")
    for cell in cells:
        tagged = {"ggt-drawn-ahead", "ggt-needs-matplotlib"} & {*cell.metadata.get("tags", ())}
        assert len(tagged) == bool(re.search(r"\bgraphs\.(?!draw)\w+\(|\bForm\(", cell.source))
