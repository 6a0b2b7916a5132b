"""The controls of one page: the HTML of each, and what it does."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar

import htpy
from htpy import Element, Node, b, div, form, option, span

from ggt.formats.files import MEGABYTE
from ggt.text.catalogue import _
from ggt.ui.pictures import emblem

T = TypeVar("T")
Action = Callable[..., object]
#: Most of a page's buttons are the same as on the page before.
_button = lru_cache(maxsize=1024, typed=True)(htpy.button.__call__)


class Offer(NamedTuple):
    """What a control does. Two controls with one key mean the same if their occasions are equal."""

    action: Action
    occasion: object = None


class Message(NamedTuple):
    """What came of using the control with that key."""

    key: str
    text: str
    kind: str


class Controls:
    """Makes controls. A control's key is its label, unless it is given one."""

    def __init__(self, message: Message | None = None, request: Action | None = None) -> None:
        self.offers: dict[str, Offer] = {}
        self._message, self._request = message, request

    def offer(self, key: str, action: Action, occasion: object = None) -> str:
        """Keep what a control does, and give the key to put in its ``data-key``."""
        while key in self.offers:
            key += "'"
        self.offers[key] = Offer(action, occasion)
        return key

    def pressable(
        self, key: str, action: Action | None, occasion: object = None, **attributes: Any
    ) -> Element:
        """A button that is yet to be given its content. With no action, it is disabled."""
        key = self.offer(key, action, occasion) if action else key
        return _button(type="button", data_key=key, disabled=not action, **attributes)

    def button(
        self,
        label: str,
        action: Action | None,
        style: str = "",
        *,
        on: bool | None = None,
        art: str = "",
        key: str = "",
        occasion: object = None,
        **attributes: Any,
    ) -> Node:
        """An ordinary button, or a toggle that is `on` or off. `art` names an emblem."""
        pressed = None if on is None else str(on).lower()
        key = key or attributes.get("aria_label") or label
        made = self.pressable(
            key, action, occasion, class_=("button", style), aria_pressed=pressed, **attributes
        )
        return made[emblem(art), label], self._outcome(key)

    def choice(
        self, label: str, options: Mapping[T, str], chosen: object, action: Action, style: str = ""
    ) -> Node:
        """A toggle for each option. Unlike `select`, it shows long options whole."""
        buttons = [
            self.button(text, partial(action, value), on=value == chosen, occasion=label)
            for value, text in options.items()
        ]
        return div(class_=["row", style], role="group", aria_label=label)[quiet(label), buttons]

    def select(self, label: str, options: Mapping[T, str], chosen: object, action: Action) -> Node:
        """A drop-down list, for short options."""
        values = {str(value): value for value in options}
        key = self.offer(label, lambda text: action(values[text]), list(values))
        items = [
            option(value=str(value), selected=value == chosen)[text]
            for value, text in options.items()
        ]
        return _labelled(label, htpy.select(data_key=key)[items]), self._outcome(key)

    def field(self, label: str, value: str, action: Action, **attributes: Any) -> Node:
        """A box whose text is sent once it has been changed."""
        key = self.offer(label, action)
        box = htpy.input(value=value, data_key=key, **attributes)
        return _labelled(label, box), self._outcome(key)

    def question(self, label: str, value: str, action: Action, go: str, **attributes: Any) -> Node:
        """A box whose text is sent by Enter, or by the button beside it."""
        key = self.offer(label, action)
        box = htpy.input(value=value, aria_label=label, placeholder=label, **attributes)
        return form(".row", data_key=key)[box, htpy.button(".button.main")[go]], self._outcome(key)

    def upload(self, label: str, action: Action, limit: int = MEGABYTE) -> Node:
        """A button that asks for a file, and gives the action its name and its bytes."""
        key = self.offer(label, action)
        chooser = htpy.input(type="file", hidden=True, data_key=key, data_limit=limit)
        opener = htpy.button(".button", type="button", data_upload=True)[label]
        return opener, chooser, self._outcome(key)

    def download(self, label: str, name: str, content: Callable[[], str]) -> Node:
        """A button that sends the reader a file, whose `content` is made when it is pressed."""
        request = self._request
        return self.button(label, request and (lambda: request(download=content(), name=name)))

    def unplaced(self) -> Node:
        """The message, if the control that it came from is no longer on the page."""
        return self._message and self._outcome(self._message.key)

    def _outcome(self, key: str) -> Node:
        """The message, if it came of the control with that key. It is given only once."""
        message = self._message
        if message is None or message.key != key:
            return None
        self._message = None
        return div(class_=["message", message.kind], role="alert", data_sight=True)[message.text]


class Confirmation:
    """A question asked before something is lost. Keep one, and put its `body` on the page."""

    def __init__(self) -> None:
        self._asked: tuple[str, dict[str, Action], str] | None = None

    def ask(self, question: str, ways: Mapping[str, Action], no: str = "") -> None:
        """Ask, with a button for each label in `ways`, after the button `no` that cancels."""
        self._asked = question, dict(ways), no or _("Cancel")

    def drop(self) -> None:
        """Take the question back, as when what it was about has changed."""
        self._asked = None

    def body(self, ui: Controls) -> Node:
        """The question and its buttons, or nothing."""
        if self._asked is None:
            return None
        question, ways, no = self._asked
        buttons = [
            ui.button(label, partial(self._answer, action), occasion=self._asked)
            for label, action in ways.items()
        ]
        content = b[question], row(ui.button(no, self.drop, "main"), buttons)
        return note(content, "bad", role="alert", data_sight=True)

    def _answer(self, action: Action) -> None:
        self.drop()
        action()


def row(*parts: Node) -> Node:
    """Controls side by side, on as many lines as they need."""
    return div(".row")[parts]


def quiet(text: str) -> Node:
    """Faint words, such as the label of some controls."""
    return span(".quiet")[text]


def note(content: Node, kind: str = "note", **attributes: Any) -> Node:
    """A coloured box, "note", "good" or "bad", or nothing if it would be empty."""
    return div(class_=kind, **attributes)[content] if content else None


def copyable(label: str, text: str) -> Node:
    """A text, such as an address or some code, with a button that copies it."""
    alike: dict[str, Any] = {"readonly": True, "aria_label": label, "style": "flex:1 1 4em"}
    box = (
        htpy.textarea(rows=1, **alike)[text]
        if "\n" in text
        else htpy.input(value=text, size=6, **alike)
    )
    return row(box, htpy.button(".button", type="button", data_copy=_("Copied"))[label])


def _labelled(label: str, control: Node) -> Node:
    return htpy.label[quiet(label), control]
