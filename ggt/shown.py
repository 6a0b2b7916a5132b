"""The one seam through which an object asks to be shown, since it may not import how.

`ggt/__init__.py`, which knows every layer, fills in `FORMS`.
"""

from collections.abc import Callable
from typing import Any

#: How to give a thing as a "sentence", and as a "bundle" of forms by MIME type.
FORMS: dict[str, Callable[[Any], Any]] = {}


class Shown:
    """Draws itself at the end of a notebook cell."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> Any:
        return FORMS["bundle"](self)
