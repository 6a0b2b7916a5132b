"""What the lab's widgets are made of: HTML whose controls name the method that they call."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import anywidget
import traitlets

from ggt.draw.emblems import emblem, has_emblem
from ggt.draw.svg import escape
from ggt.errors import InputError
from ggt.files.house_rules import house_rules
from ggt.files.text import MEGABYTE
from ggt.game import Game
from ggt.widgets.base import Panel
from ggt.widgets.table import Table, table

#: The name of a method that is marked with `command`, and its first arguments.
Command = Sequence[object]
Method = TypeVar("Method", bound=Callable[..., None])


class Surface(anywidget.AnyWidget):
    """HTML that reports its clicks. See surface.js."""

    _esm = Path(__file__).with_name("surface.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("surface.css").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True)


def command(method: Method) -> Method:
    """Let the controls on the page call a method."""
    method.__dict__["is_command"] = True
    return method


class Part(Panel):
    """One of the lab's widgets: a surface that is repainted after each command, over a table."""

    def __init__(self) -> None:
        self.surface = Surface()
        self.table: Table | None = None
        self._problem = ""
        super().__init__([self.surface])
        self.surface.on_msg(self._receive)

    def html(self) -> str:
        """All that the surface shows now."""
        raise NotImplementedError

    def do(self, name: str, *arguments: object) -> None:
        """Carry out a command as a click does. Bad input becomes a message."""
        self.guard(self._run)(name, arguments)

    def _run(self, name: str, arguments: Sequence[object]) -> None:
        method = getattr(self, name)
        assert method.is_command
        self._problem = ""
        try:
            method(*arguments)
        except InputError as error:
            self._problem = str(error)
        self.paint()

    def _receive(self, _surface: Surface, message: Mapping[str, Any], buffers: list[bytes]) -> None:
        self.do(*message["command"], *map(bytes, buffers))

    def paint(self) -> None:
        """Bring the surface up to date."""
        self.surface.html = self.html()

    def problem(self) -> str:
        """What was wrong with the last command, to be shown near the controls."""
        return notice(self._problem, "ggt-bad")

    def saved_rulings(self) -> dict[str, str]:
        """The house rules. A file that cannot be read is reported, and ours stand in."""
        try:
            return house_rules()
        except InputError as error:
            self._problem = str(error)
            return {}

    def show_table(self, game: Game | None) -> None:
        """Put a game under the surface, at its start, or take the table away."""
        if game is not None and self.table is not None:
            self.table.show(game, at=0)
        elif game is not None:
            self.table = table(game, at=0)
            self.table.on_change(self.table_moved)
        self.children = (self.surface,) if game is None else (self.surface, self.table)

    def table_moved(self, game: Game) -> None:
        """The table shows another moment."""

    def come_into_view(self) -> None:
        """Scroll the page to this widget."""
        self.surface.send({"action": "show"})

    def send_file(self, name: str, text: str) -> None:
        """Have the browser download a text."""
        self.surface.send({"action": "download", "name": name, "text": text})


def _do(does: Command) -> str:
    return f'data-do="{escape(json.dumps(does))}"'


def control(
    html: str, does: Command, css: str, *, on: bool | None = None, name: str = "", more: str = ""
) -> str:
    """A button around some HTML. `on` makes it a toggle, and `name` is its tooltip and label."""
    more += "" if on is None else f' aria-pressed="{str(on).lower()}"'
    more += f' title="{escape(name)}" aria-label="{escape(name)}"' if name else ""
    return f'<button type="button" class="{css}" {_do(does)} {more}>{html}</button>'


def chip(
    text: str,
    *does: object,
    on: bool | None = None,
    art: str = "",
    main: bool = False,
    enabled: bool = True,
    name: str = "",
) -> str:
    """An ordinary button, with an emblem if `art` names one."""
    css, more = "chip main" if main else "chip", "" if enabled else "disabled"
    return control(icon(art, 20) + escape(text), does, css, on=on, name=name, more=more)


def field(name: str, value: str, *does: object, more: str = "") -> str:
    """A box for text, which is sent as the command's last argument once it is changed."""
    label = f'aria-label="{escape(name)}" placeholder="{escape(name)}"'
    return f'<input {label} value="{escape(value)}" {_do(does)} {more}>'


def select(name: str, options: Mapping[str, str], value: str, *does: object, css: str = "") -> str:
    """A list to choose from. The value that is chosen is the command's last argument."""
    items = "".join(
        f'<option value="{escape(key)}"{" selected" * (key == value)}>{escape(text)}</option>'
        for key, text in options.items()
    )
    return f'<select class="{css}" aria-label="{escape(name)}" {_do(does)}>{items}</select>'


def picker(text: str, *does: object) -> str:
    """A button that asks for a file. Its name and its bytes are the command's last arguments."""
    return (
        f'<button type="button" class="chip" data-pick>{escape(text)}</button>'
        f'<input type="file" hidden data-limit="{MEGABYTE}" {_do(does)}>'
    )


def icon(art: str, size: int, css: str = "") -> str:
    """An emblem, or nothing if there is none of that name."""
    if not has_emblem(art):
        return ""
    box = f'width="{size}" height="{size}" viewBox="0 0 64 64"'
    return f'<svg class="{css}" {box} aria-hidden="true">{emblem(art, 0, 0, 64)}</svg>'


def label(text: str) -> str:
    """Quiet words in a row of controls."""
    return f'<span class="label">{escape(text)}</span>'


def row(*parts: str | Iterable[str], css: str = "") -> str:
    """Controls side by side."""
    html = "".join(part if isinstance(part, str) else "".join(part) for part in parts)
    return f'<div class="row {css}">{html}</div>'


def notice(text: str, css: str = "ggt-box") -> str:
    """A message in a coloured box. With no text it takes no room."""
    return f'<div class="{css}" role="status">{escape(text)}</div>' if text else "<div></div>"


GAP = '<span class="gap"></span>'
