"""The two packages that the site takes from npm: pinned, checked, and kept for the next build."""

import hashlib
import io
import shutil
import subprocess
import tarfile
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import platformdirs

from ggt.errors import InputError
from ggt.files.text import write_atomically
from ggt.words.catalogue import _


class Package(NamedTuple):
    """One release, with the digest that npm publishes for it."""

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


def files_of(package: Package) -> dict[str, bytes]:
    """Each file of a package, by its path."""
    packed = cached(
        f"{package.name}-{package.version}.tgz",
        lambda: _download(package),
        lambda content: integrity(content, "sha512") == package.integrity,
    )
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        opened = ((it.name, archive.extractfile(it)) for it in archive if it.isfile())
        return {name.partition("/")[2]: file.read() for name, file in opened if file}


def cached(name: str, make: Callable[[], bytes], is_whole: Callable[[bytes], bool]) -> bytes:
    """What `make` gives, from the user's cache if it is there and whole."""
    path = platformdirs.user_cache_path("ggt", ensure_exists=True) / name
    if path.is_file() and is_whole(content := path.read_bytes()):
        return content
    write_atomically(path, content := make(), overwrite=True)
    return content


def integrity(content: bytes, algorithm: str = "sha256") -> str:
    """A digest as npm and browsers write it."""
    return f"{algorithm}-{b64encode(hashlib.new(algorithm, content).digest()).decode()}"


def run(program: str, *arguments: object, folder: str | Path) -> None:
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
        run("npm", "pack", f"{package.name}@{package.version}", "--ignore-scripts", folder=folder)
        content = b"".join(path.read_bytes() for path in Path(folder).glob("*.tgz"))
    if integrity(content, "sha512") != package.integrity:
        message = _("What npm gave for {name} {version} is not what was published. It is not used.")
        raise InputError(message.format(name=package.name, version=package.version))
    return content
