"""Run by Pyodide under Node when the site is built, so that no phone has to compile Python.

It turns each source under /work/packages into bytecode, and writes the standard library again
with bytecode for the modules that a page uses. Importing them shows that nothing is missing.
"""

import importlib
import marshal
import sys
import sysconfig
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

WORK = Path("/work")
USED = (
    "hosts.panel",
    "box.chooser_screen",
    "bots.play_screen",
    "lab.bench",
    "course.contents_screen",
    "course.exercise_screens",
    "course.lesson_screens",
)
#: Large parts of the standard library that nothing in a page has a use for.
UNUSED = ("_pyrepl/", "doctest.", "pdb.", "pydoc", "sqlite3/", "unittest/", "wsgiref/", "xmlrpc/")


def bytecode(source: bytes, name: str) -> bytes:
    """A .pyc file that is never checked against its source."""
    code = compile(source, name, "exec", dont_inherit=True)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def main() -> None:
    """Do the work, and leave its results in /work."""
    packages = WORK / "packages"
    for path in list(packages.rglob("*.py")):
        name = path.relative_to(packages).as_posix()
        path.with_suffix(".pyc").write_bytes(bytecode(path.read_bytes(), name))
        path.unlink()
    (WORK / "place").write_text(sysconfig.get_path("purelib"))
    sys.path.append(str(packages))
    for name in USED:
        importlib.import_module(f"ggt.{name}")
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    files = (getattr(module, "__file__", None) or "" for module in sys.modules.values())
    used = {file.removeprefix(f"{library}/") for file in files}
    with zipfile.ZipFile(library) as old, zipfile.ZipFile(WORK / "library.zip", "w") as new:
        for entry in old.infolist():
            content, name = old.read(entry), entry.filename
            if name.startswith(UNUSED):
                continue
            if name in used:
                content, name = bytecode(content, name), f"{name}c"
            new.writestr(zipfile.ZipInfo(name), content)


if __name__ == "__main__":
    main()
