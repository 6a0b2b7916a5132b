"""What every widget of ours shares: a still picture, visible errors and one style."""

import logging
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import ipywidgets
import traitlets

from ggt.draw.display import block
from ggt.draw.svg import escape
from ggt.errors import InputError
from ggt.words.catalogue import _

_STYLE = f"<style>{Path(__file__).with_name('base.css').read_text(encoding='utf-8')}</style>"
_log = logging.getLogger(__name__)


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """A box of widgets. Whatever its children are set to, it keeps a line for messages last.

    A subclass gives `still`, and passes each of its callbacks through `guard`.
    """

    def __init__(self, children: Sequence[ipywidgets.Widget] = (), **options: Any) -> None:
        self._notice = ipywidgets.HTML(_STYLE)
        self._notice.add_class("ggt-notice")
        super().__init__(children, **options)
        self.children = tuple(children)
        self.add_class("ggt-panel")

    @traitlets.validate("children")
    def _keep_notice(self, proposal: Any) -> tuple[ipywidgets.Widget, ...]:
        return (*(child for child in proposal["value"] if child is not self._notice), self._notice)

    def still(self) -> str:
        """The HTML that a notebook shows in place of the widget until it is run."""
        raise NotImplementedError

    @property
    def message(self) -> str:
        """The HTML of the message that is showing, if any."""
        return str(self._notice.value).removeprefix(_STYLE)

    def say(self, text: str = "") -> None:
        """Show a plain message under the panel or, with no text, take it away."""
        self._show("ggt-message", text)

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback so that its errors show on the page, where Jupyter would drop them.

        Bad input gets a plain message. Anything else is a fault, and is logged as well.
        """

        @wraps(callback)
        def guarded(*arguments: Any, **options: Any) -> None:
            self.say()
            try:
                callback(*arguments, **options)
            except InputError as error:
                self.say(str(error))
            except Exception as error:
                _log.exception("A widget's callback failed")
                text = _("Something went wrong: {error}")
                self._show("ggt-error", text.format(error=f"{type(error).__name__}: {error}"))

        return guarded

    def _show(self, kind: str, text: str) -> None:
        line = f'<div class="{kind}" role="alert">{escape(text)}</div>' if text else ""
        self._notice.value = _STYLE + line

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        hint = escape(_("A still picture. Choose Run all, above, to make it live."))
        still = f'{self.still()}<p style="font-size:12px;opacity:0.75"><em>{hint}</em></p>'
        live = super()._repr_mimebundle_(**options)
        return {**live, "text/plain": repr(self), "text/html": block(still)}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
