"""A site is made in memory, as `Files`. This keeps slow parts of one, and puts one in a folder."""

import hashlib
import io
import json
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from ggt.cli.site import npm
from ggt.data import DATA
from ggt.errors import InputError
from ggt.files.text import write_atomically
from ggt.words.catalogue import _
from ggt.words.names import short

#: The content of each file, by its path with forward slashes.
Files = dict[str, bytes]

#: In a built site: the files that are ours to replace.
RECORD = "ggt-site.json"
#: What others put beside a site, which is left alone. Names that begin with a dot are too.
_NEIGHBOURS = ("CNAME", "Thumbs.db", "desktop.ini")


@cache
def package_files() -> Files:
    """The files of ggt itself."""
    paths = sorted(it for it in DATA.parent.rglob("*") if "__pycache__" not in it.parts)
    return {it.relative_to(DATA.parent).as_posix(): it.read_bytes() for it in paths if it.is_file()}


@cache
def _package_digest() -> str:
    return hashlib.sha256(repr(package_files()).encode()).hexdigest()


def remembered(name: str, make: Callable[[], Files], *inputs: object) -> Files:
    """What `make` gives, which is made again only when ggt or the `inputs` have changed."""
    key = hashlib.sha256(repr((_package_digest(), inputs)).encode()).hexdigest().encode()

    def packed() -> bytes:
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            archive.comment = key
            for path, content in make().items():
                archive.writestr(path, content)
        return buffer.getvalue()

    kept = npm.cached(f"{name}.zip", packed, lambda content: content.endswith(key))
    with zipfile.ZipFile(io.BytesIO(kept)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def named_by_content(path: str, content: bytes) -> str:
    """A name under which no cache can mistake one build's file for another's."""
    stem, _dot, suffix = path.rpartition(".")
    return f"{stem}-{hashlib.sha256(content).hexdigest()[:12]}.{suffix}"


def write_all(folder: Path, files: Files) -> None:
    """Write files into a folder, making what is needed."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def check_ours(folder: Path) -> list[Path]:
    """The files of an earlier build, after refusing a folder that holds anything else."""
    if folder.exists() and not folder.is_dir():
        raise InputError(_("{path} is a file. Name a folder for the site.").format(path=folder))
    ours: set[str] = set()
    with suppress(OSError, ValueError, LookupError, TypeError):
        ours = {RECORD, *json.loads((folder / RECORD).read_bytes())["files"]}
    found = []
    for path in folder.rglob("*"):
        inside = path.relative_to(folder)
        if inside.name in _NEIGHBOURS or any(part.startswith(".") for part in inside.parts):
            continue
        if path.is_symlink() or (path.is_file() and inside.as_posix() not in ours):
            message = _(
                "{folder} holds {file}, which ggt site did not put there. Nothing was changed. "
                "Name a new or empty folder."
            )
            raise InputError(message.format(folder=folder, file=short(inside.as_posix())))
        found += [path] * path.is_file()
    return found


def replace_site(folder: Path, files: Files) -> None:
    """Put a site in a folder. If this is cut short, the folder is still ours to build in."""
    old = {path.relative_to(folder).as_posix() for path in check_ours(folder)} - {RECORD}
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, old | set(files))
    write_all(folder, files)
    for name in old - set(files):
        (folder / name).unlink()
        with suppress(OSError):  # unless it is empty now
            (folder / name).parent.rmdir()
    _record(folder, set(files))


def _record(folder: Path, names: set[str]) -> None:
    write_atomically(folder / RECORD, json.dumps({"files": sorted(names)}, indent=0), True)
