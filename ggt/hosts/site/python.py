"""The Python that runs in the browser: Pyodide, ggt and its libraries, and their licences."""

import gzip
import json
import lzma
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ggt.data import DATA
from ggt.hosts.site.site_files import (
    LICENCE_TEXTS,
    PYODIDE,
    Files,
    files_of,
    package_files,
    remembered,
    run_program,
    write_all,
)
from ggt.lab.question import LEARNT, learnt_text
from ggt.text.catalogue import CATALOGUES, compiled

FOLDER = f"pyodide-{PYODIDE.version}"

#: The libraries that few pages need. They travel with the rest of the standard library.
_WORKBOOKS = ("openpyxl", "et_xmlfile", "tqdm")
_LIBRARIES = (
    "charset_normalizer",
    "htpy",
    "markupsafe",
    "tomli_w",
    "typing_extensions",
    *_WORKBOOKS,
)
_LEARNT = f"ggt/data/{LEARNT.name}"
#: What of ggt is of no use in a browser.
_LEFT_OUT = (
    "cli/",
    "study/",
    *(f"hosts/{name}" for name in ("app", "copying", "jupyter", "kernels", "running", "serving")),
    *(f"hosts/site/{name}" for name in ("build", "frame", "local", "notebook", "python", "site")),
    "data/app/",
    "data/course/",
    "data/lab/",
    "data/large-runs.json",
    "data/locale/",
    "data/screens/lilita",
    "data/questions/",
    "data/site/",
)

#: What Pyodide is built from, whose it is, and its licence by SPDX's name.
_IN_PYODIDE = (
    ("Pyodide", "the Pyodide contributors and Mozilla", "MPL-2.0"),
    ("hiwire", "the Pyodide contributors", "MPL-2.0"),
    ("Python, some of it compiled here", "the Python Software Foundation", "Python-2.0.1"),
    ("Emscripten", "the Emscripten authors", "MIT"),
    ("musl", "Rich Felker and others", "MIT"),
    ("libffi", "Anthony Green, Red Hat and others", "MIT"),
    ("Expat", "the Expat maintainers", "MIT"),
    ("HACL*", "INRIA, CMU, Microsoft and others", "MIT"),
    ("mpdecimal", "Stefan Krah", "BSD-2-Clause"),
    ("Zstandard", "Meta Platforms", "BSD-3-Clause"),
    ("zlib", "Jean-loup Gailly and Mark Adler", "Zlib"),
    ("bzip2", "Julian Seward", "bzip2-1.0.6"),
    ("XZ Utils", "its authors", "0BSD"),
    ("SQLite", "nobody", "blessing"),
)


def python_files() -> Files:
    """Pyodide and the bundles, by their names in the site's folder of static files."""
    pyodide = files_of(PYODIDE)
    no_packages = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    return {
        f"{FOLDER}/loader.js": pyodide["pyodide.mjs"],
        f"{FOLDER}/runtime.js": pyodide["pyodide.asm.mjs"],
        f"{FOLDER}/pyodide-lock.json": json.dumps(no_packages).encode(),
        **remembered("python", lambda: _compile(pyodide), *map(metadata.version, _LIBRARIES)),
    }


def licences() -> str:
    """Whose each thing is that the site carries, and on what terms."""
    parts = []
    for name in ("ggt", *_LIBRARIES):
        found = metadata.distribution(name)
        files = [
            file for file in found.files or () if "-info" in file.parts[0] and "LICEN" in file.name
        ]
        texts = [file.read_text(encoding="utf-8") for file in files]
        parts.append("\n\n".join([f"{found.name} {found.version}", *texts]))
    parts.append((DATA / "screens" / "lilita-one-licence.txt").read_text(encoding="utf-8"))
    texts_of = files_of(LICENCE_TEXTS)
    parts.append(f"Pyodide {PYODIDE.version}. Its source: https://github.com/pyodide/pyodide")
    for licence in dict.fromkeys(licence for _name, _owner, licence in _IN_PYODIDE):
        names = [
            f"{name}: copyright {owner}." for name, owner, terms in _IN_PYODIDE if terms == licence
        ]
        text = json.loads(texts_of[f"licenses/{licence}.json"])["licenseText"]
        parts.append("\n".join([*names, "", text]))
    return f"\n\n{'=' * 72}\n\n".join(parts)


def _sources() -> Iterator[tuple[str, bytes]]:
    for name, content in package_files().items():
        if not name.startswith(_LEFT_OUT):
            yield f"ggt/{name}", content
    for library in _LIBRARIES:
        for file in metadata.files(library) or ():
            if file.suffix == ".py":
                yield file.as_posix(), file.read_binary()


@contextmanager
def _worked_on(more: Files) -> Iterator[Path]:
    """A folder with the packages and `more`, after Pyodide has run compiling.py in it."""
    with TemporaryDirectory() as name:
        work, script = Path(name), Path(__file__).with_name("compiling.py").read_bytes()
        write_all(work / "pyodide", files_of(PYODIDE))
        write_all(work / "packages", dict([*_sources(), *_prepared()]))
        write_all(work, {"compile.py": script, **more})
        run_program("node", DATA / "site" / "compile.mjs", work / "pyodide", work, folder=work)
        yield work


def failures(pages: Mapping[str, Mapping[str, Any]]) -> list[tuple[str, int, str]]:
    """The cells of some pages that fail in a browser's Python: page, number and cause."""
    with _worked_on({"pages.json": json.dumps(pages).encode()}) as work:
        return [tuple(found) for found in json.loads((work / "failures.json").read_bytes())]


def _compile(pyodide: Files) -> Files:
    bundles: dict[str, Files] = defaultdict(dict)
    with _worked_on({}) as work:
        place = (work / "place").read_text()
        for part in ("packages", "rest"):
            for path in sorted(path for path in (work / part).rglob("*") if path.is_file()):
                inside = path.relative_to(work / part).as_posix()
                name = "workbooks" if part == "rest" else _bundle_of(inside)
                bundles[name][f"{place}/{inside}"] = path.read_bytes()
        first = {
            "wasm": pyodide["pyodide.asm.wasm"],
            "library": (work / "library.zip").read_bytes(),
        }
    # A browser can unpack gzip, and Python then xz. A host might unpack a file that is named .gz.
    packed = {name: gzip.compress(content, mtime=0) for name, content in first.items()}
    packed |= {name: lzma.compress(_bundle(files)) for name, files in bundles.items()}
    return {f"{name}.packed": content for name, content in packed.items()}


def _prepared() -> Iterator[tuple[str, bytes]]:
    """What is slow to work out, or needs a library that the browser lacks."""
    yield _LEARNT, learnt_text().encode()
    for code, folder in CATALOGUES.items():
        yield f"ggt/data/locale/{folder.name}.json", compiled(code).encode()


def _bundle_of(path: str) -> str:
    """A file's bundle. Every page loads "core", and the others if its notebook asks for them."""
    return "workbooks" if path.startswith(_WORKBOOKS) else "search" if path == _LEARNT else "core"


def _bundle(files: Mapping[str, bytes]) -> bytes:
    """Files as data/site/worker.js reads them: a line of paths and sizes, then the contents."""
    index = json.dumps({path: len(content) for path, content in files.items()})
    return b"".join([f"{index}\n".encode(), *files.values()])
