"""What the servers share: the reader's folder, a port, and a page's language and texts."""

import argparse
import logging
import os
import re
import secrets
import socket
import threading
import webbrowser
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tornado.websocket import WebSocketClosedError

from ggt.errors import InputError
from ggt.formats.files import system_error
from ggt.hosts.copying import Copied, copy_course, shipped_course
from ggt.text.catalogue import LANGUAGES, _, language, ngettext, using

HOST = "127.0.0.1"
PORTS_TO_TRY = 50
LAST_PORT = 65535

_CODES = "|".join(LANGUAGES)
#: A notebook's call that chooses its language.
_CHOSEN = re.compile(rf"""(?m)^[\w.]*set_language\(\s*["']({_CODES})""")
_FOLDER = re.compile(rf"\bnotebooks/({_CODES})\b")
_HEADING = re.compile(r"(?s)<h[1-6]\b[^>]*>(.*?)</h[1-6]>")
_MARKUP = re.compile(r'<a class="anchor-link".*?</a>|<[^>]*>')


@dataclass(frozen=True)
class Site:
    """What to serve, and where."""

    folder: Path
    #: Held from the start, so that another `ggt` cannot take the port while this one loads.
    listener: socket.socket
    open_browser: bool
    token: str = field(default_factory=lambda: secrets.token_hex(24))

    @property
    def port(self) -> int:
        """The port that is listened on."""
        return int(self.listener.getsockname()[1])

    def announce(self, route: str) -> None:
        """Tell the reader the front page's address, and open it."""
        url = f"http://{HOST}:{self.port}/{route}/{quote(front_page())}?token={self.token}"
        announce(url, self.open_browser)


def announce(url: str, open_browser: bool) -> None:
    """Tell the reader an address, and open it."""
    print(_("The course is open at this address:"))
    print(f"\n    {url}\n")
    print(_("Keep this window open while you read. Press Ctrl-C here to stop."), flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def add_port_options(parser: argparse.ArgumentParser, port: int) -> None:
    """Declare the options of any command that serves pages."""
    parser.add_argument(
        "--port",
        type=int,
        default=port,
        metavar="N",
        help=_("the port to listen on, or the next free one (default: {port})").format(port=port),
    )
    parser.add_argument(
        "--no-browser", action="store_true", help=_("print the address without opening it")
    )


def prepare(args: argparse.Namespace) -> Site:
    """Bring the reader's folder up to date, and choose where to serve it."""
    logging.getLogger("asyncio").addFilter(_is_not_a_closed_tab)
    listener = listen(args.port)
    folder = Path(os.path.expanduser(args.dir)).resolve()  # noqa: PTH111 - Path's may raise
    try:
        copied = copy_course(shipped_course(), folder)
    except (OSError, InputError) as error:
        listener.close()
        problem = system_error(error) if isinstance(error, OSError) else str(error).rstrip(".")
        message = _(
            "The lessons cannot be copied to {folder} ({problem}). "
            "Choose another folder with --dir."
        )
        raise InputError(message.format(folder=folder, problem=problem)) from error
    _report(folder, copied)
    site = Site(folder, listener, open_browser=not args.no_browser)
    os.environ["GGT_LANG"] = language()  # for the kernels of the reader's own notebooks
    os.environ["GGT_COURSE"] = str(folder)  # where they keep the group's house rules
    return site


def listen(wanted: int, host: str = HOST) -> socket.socket:
    """Take the wanted port or the next free one. Port 0 lets the system choose."""
    if not 0 <= wanted <= LAST_PORT:
        message = _("A port is a number from 0 to {last}, not {port}.")
        raise InputError(message.format(last=LAST_PORT, port=wanted))
    last = min(wanted + PORTS_TO_TRY, LAST_PORT)
    for port in range(wanted, last + 1):
        try:
            listener = socket.create_server((host, port))
        except OSError:
            continue
        listener.setblocking(False)
        if port != wanted:
            message = _("Port {wanted} is not free, so port {port} is used instead.")
            print(message.format(wanted=wanted, port=port))
        return listener
    message = _("No port from {first} to {last} is free. Choose another with --port.")
    raise InputError(message.format(first=wanted, last=last))


def _is_not_a_closed_tab(record: logging.LogRecord) -> bool:
    """Jupyter does not wait for what it sends, so a tab that closes meanwhile leaves an error."""
    return not (record.exc_info and isinstance(record.exc_info[1], WebSocketClosedError))


def _report(folder: Path, copied: Copied) -> None:
    print(_("Your copy of the lessons is in {folder}").format(folder=folder))
    if count := len(copied.renewed):
        message = ngettext(
            "{count} file that you had not changed was updated.",
            "{count} files that you had not changed were updated.",
            count,
        )
        print(message.format(count=count))
    if copied.outdated:
        print(
            ngettext(
                "A newer version exists of a file that you changed. "
                "Yours is kept: rename or delete it to get the new one.",
                "Newer versions exist of files that you changed. "
                "Yours are kept: rename or delete them to get the new ones.",
                len(copied.outdated),
            )
        )
        for name in copied.outdated:
            print(f"    {name}")


def front_page() -> str:
    """Return the path, inside the course, of the first notebook in the language in use."""
    course = shipped_course()
    lessons = course / "notebooks" / language()
    return min(lessons.glob("0*.ipynb"), default=lessons).relative_to(course).as_posix()


def language_of(notebook: dict[str, Any]) -> str:
    """Return the language that a notebook's code chooses, or else the one that it inherits."""
    code = "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    return found[1] if (found := _CHOSEN.search(code)) else language()


def language_in(*addresses: str) -> str:
    """Return the language of the first address that leads among one language's notebooks."""
    return found[1] if (found := _FOLDER.search(" ".join(addresses))) else language()


def first_heading(html: str) -> str:
    """Return the text of a page's first heading, which is empty if it has none."""
    return unescape(_MARKUP.sub("", found[1])).strip() if (found := _HEADING.search(html)) else ""


def texts(code: str, command: str = "ggt app") -> dict[str, str]:
    """Return what a page needs in one language. `command` is the one that serves it."""
    with using(code):
        return {
            "language": code,
            "front_page": front_page(),
            "contents": _("Contents"),
            "loading": _("Dealing the cards…"),
            "run_all": _("Run all"),
            "reload": _("Reload"),
            "no_server": _(
                "ggt has stopped, so this page does not answer. "
                "Run “{command}” again, and open the address that it prints."
            ).format(command=command),
            "no_kernel": _("This page has stopped answering. Reload it to go on."),
            "dead_widgets": _(
                "Python was stopped, so the tables and controls here do not answer. "
                "Choose Run all to go on."
            ),
            "locked": _("This page needs ggt's address"),
            "locked_why": _(
                "Open the whole address that ggt printed, with its token. "
                "It changes each time ggt starts."
            ),
            "missing": _("There is no such page"),
            "unreadable": _("This page cannot be opened"),
            "missing_why": _("Your copy of the course has no file {path}."),
            "unreadable_why": _(
                "The file {path} is damaged, or is not one that can be shown. "
                "If it came with the course, rename it and run ggt again to get a new one."
            ),
        }
