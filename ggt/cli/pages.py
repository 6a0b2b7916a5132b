"""What is put around a notebook in the browser: its title, its language and our own texts."""

import re
from html import unescape
from typing import Any

from ggt.cli.copying import shipped_course
from ggt.words.catalogue import LANGUAGES, _, language, using

_CODES = "|".join(LANGUAGES)
_CHOSEN = re.compile(rf"""(?m)^[\w.]*set_language\(\s*["']({_CODES})""")
_FOLDER = re.compile(rf"\bnotebooks/({_CODES})\b")
_HEADING = re.compile(r"(?s)<h[1-6]\b[^>]*>(.*?)</h[1-6]>")
_MARKUP = re.compile(r'<a class="anchor-link".*?</a>|<[^>]*>')


def front_page() -> str:
    """Return the path, inside the course, of the first notebook in the language in use."""
    course = shipped_course()
    lessons = course / "notebooks" / language()
    return min(lessons.glob("0*.ipynb"), default=lessons).relative_to(course).as_posix()


def language_of(notebook: dict[str, Any]) -> str:
    """Return the language that a notebook's code chooses, or else the one that it inherits."""
    code = "\n".join(it["source"] for it in notebook["cells"] if it["cell_type"] == "code")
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
