"""Run by Pyodide under Node when the site is built, with a folder at /work.

It compiles each source under /work/packages, so that no phone has to, and keeps in the standard
library only what importing them takes. Given /work/pages.json, it tries those pages instead.
"""

import importlib
import json
import marshal
import sys
import sysconfig
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

WORK = Path("/work")
PACKAGES = WORK / "packages"
#: What the standard library imports only once it is needed.
LAZY = ("_strptime", "_colorize", "glob", "linecache", "lzma", "shutil", "traceback")
#: The encodings that ggt reads files in, and that zip files and Python's own sources use.
ENCODINGS = (
    "encodings/utf_",
    "encodings/cp1252",
    "encodings/cp437",
    "encodings/ascii",
    "encodings/latin_1",
)
#: Large parts of the standard library that nothing in a page has a use for.
UNUSED = ("_pyrepl/", "doctest.", "pdb.", "pydoc", "sqlite3/", "unittest/", "wsgiref/", "xmlrpc/")


def bytecode(source: bytes, name: str) -> bytes:
    """A .pyc file with no docstrings, which is never checked against its source."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def compile_all() -> None:
    """Leave in /work the packages, the library that every page needs, and the rest of it."""
    for path in list(PACKAGES.rglob("*.py")):
        name = path.relative_to(PACKAGES).as_posix()
        path.with_suffix(".pyc").write_bytes(bytecode(path.read_bytes(), name))
        path.unlink()
    (WORK / "place").write_text(sysconfig.get_path("purelib"))
    for name in LAZY:
        importlib.import_module(name)
    useless = []
    for path in sorted(PACKAGES.glob("ggt/*/**/[!_]*.pyc")):
        try:
            importlib.import_module(".".join(path.relative_to(PACKAGES).with_suffix("").parts))
        except ModuleNotFoundError:  # it needs matplotlib, Jupyter or the like
            useless.append(path)
    for path in useless:
        path.unlink()
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    used = {file.removeprefix(f"{library}/") for file in files}
    roots = {name.partition("/")[0] for name in used}
    with zipfile.ZipFile(library) as old, zipfile.ZipFile(WORK / "library.zip", "w") as new:
        for name in old.namelist():
            if name in used:
                new.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(old.read(name), name))
            elif name.startswith("encodings/") and not name.startswith(ENCODINGS):
                continue
            elif name.partition("/")[0] in roots:
                new.writestr(zipfile.ZipInfo(name), old.read(name))
            elif not name.startswith(UNUSED):
                old.extract(name, WORK / "rest")


def try_pages() -> None:
    """Leave in /work/failures.json each cell that fails: its page, its number and the cause."""
    from ggt.hosts.site.browser import BrowserVisit

    failures = []
    for name, page in json.loads((WORK / "pages.json").read_bytes()).items():
        said: list[str] = []
        with BrowserVisit(said.append) as visit:
            visit.receive(json.dumps(page))
        failures += [
            [name, it["cell"], it["cause"]] for it in map(json.loads, said) if "cell" in it
        ]
    (WORK / "failures.json").write_text(json.dumps(failures))


if __name__ == "__main__":
    sys.path.append(str(PACKAGES))
    try_pages() if (WORK / "pages.json").exists() else compile_all()
