"""A site's files: the packages that come from npm, the cache of slow parts, and its folder."""

import hashlib
import io
import json
import shutil
import subprocess
import tarfile
import zipfile
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import platformdirs

from ggt.data import DATA
from ggt.errors import InputError
from ggt.formats.files import write_atomically
from ggt.text.catalogue import _
from ggt.text.names import short

#: The content of each file, by its path with forward slashes.
Files = dict[str, bytes]

#: In a built site: the files that are ours to replace.
RECORD = "ggt-site.json"
#: What others put beside a site, which is left alone. Names that begin with a dot are too.
_NEIGHBOURS = ("CNAME", "Thumbs.db", "desktop.ini")


class Package(NamedTuple):
    """One release of an npm package, with the digest that npm publishes for it."""

    name: str
    version: str
    integrity: str


PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
#: Pyodide's package has no licence texts, so they come from here.
LICENCE_TEXTS = Package(
    "spdx-license-list",
    "6.12.0",
    "sha512-+nUYqm3aZMSHbjsthK+i/HHI2okTElCvqwUd4k8QcSk+FTGgjq+fsdFj2wZOaX6XmR2JdWhf/NeflNnvKOjcnQ==",
)


def files_of(package: Package) -> Files:
    """Each file of a package, by its path."""
    packed = _cached(
        f"{package.name}-{package.version}.tgz",
        lambda: _download(package),
        lambda content: integrity(content, "sha512") == package.integrity,
    )
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        opened = (
            (member.name, archive.extractfile(member)) for member in archive if member.isfile()
        )
        return {name.partition("/")[2]: file.read() for name, file in opened if file}


def _cached(name: str, make: Callable[[], bytes], is_whole: Callable[[bytes], bool]) -> bytes:
    """What `make` gives, from the user's cache if it is there and whole."""
    path = platformdirs.user_cache_path("ggt", ensure_exists=True) / name
    if path.is_file() and is_whole(content := path.read_bytes()):
        return content
    write_atomically(path, content := make(), overwrite=True)
    return content


def integrity(content: bytes, algorithm: str = "sha256") -> str:
    """A digest as npm and browsers write it."""
    return f"{algorithm}-{b64encode(hashlib.new(algorithm, content).digest()).decode()}"


def run_program(program: str, *arguments: object, folder: str | Path) -> None:
    """Run npm or node."""
    if not (found := shutil.which(program)):
        message = _(
            "Building the site needs Node.js and its npm, and {program} was not found. "
            "Install them from https://nodejs.org, or on Debian or Ubuntu with: "
            "sudo apt install npm"
        )
        raise InputError(message.format(program=program))
    command = [found, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if done.returncode:
        message = _("{program} failed. A first build needs the internet and Node.js 20 or later.")
        said = done.stderr.decode(errors="replace").strip()[-1500:]
        raise InputError(f"{message.format(program=program)}\n{said}")


def _download(package: Package) -> bytes:
    with TemporaryDirectory() as folder:
        release = f"{package.name}@{package.version}"
        run_program("npm", "pack", release, "--ignore-scripts", folder=folder)
        content = b"".join(path.read_bytes() for path in Path(folder).glob("*.tgz"))
    if integrity(content, "sha512") != package.integrity:
        message = _("What npm gave for {name} {version} is not what was published. It is not used.")
        raise InputError(message.format(name=package.name, version=package.version))
    return content


@cache
def package_files() -> Files:
    """The files of ggt itself."""
    paths = sorted(path for path in DATA.parent.rglob("*") if "__pycache__" not in path.parts)
    return {
        path.relative_to(DATA.parent).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file()
    }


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

    kept = _cached(f"{name}.zip", packed, lambda content: content.endswith(key))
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


def check_ours(folder: Path) -> list[str]:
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
        if path.is_file():
            found.append(inside.as_posix())
    return found


def replace_site(folder: Path, files: Files) -> None:
    """Put a site in a folder. If this is cut short, the folder is still ours to build in."""
    old = set(check_ours(folder)) - {RECORD}
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, old | set(files))
    write_all(folder, files)
    for name in old - set(files):
        (folder / name).unlink()
        with suppress(OSError):  # the folder still holds other files
            (folder / name).parent.rmdir()
    _record(folder, set(files))


def _record(folder: Path, names: set[str]) -> None:
    write_atomically(folder / RECORD, json.dumps({"files": sorted(names)}, indent=0), True)
