"""A progress bar for a notebook, which leaves nothing behind in the stored outputs."""

from collections.abc import Callable

from htpy import label, progress
from IPython.display import display

from ggt.analysis.estimates import number
from ggt.words.catalogue import _

_NOTHING = {"text/plain": "", "text/html": "<span></span>"}


def progress_bar() -> Callable[[int, int], None]:
    """A bar in this cell, for ``ggt.simulate(progress=...)``. It goes away when a run is done."""
    place = display(_NOTHING, raw=True, display_id=True)

    def show(done: int, total: int) -> None:
        text = _("Games played: {done} of {total}").format(done=number(done), total=number(total))
        html = str(label[progress(value=done, max=total), " ", text])
        if place:  # there is none outside a notebook
            place.update(
                {"text/plain": text, "text/html": html} if done < total else _NOTHING, raw=True
            )

    return show
