"""What the lab's screens share."""

from htpy import Node, b, br, div

from ggt.errors import InputError
from ggt.files.decks import default_deck
from ggt.files.links import Link, fragment_of, kind_of, read_link
from ggt.files.my_box import watched_box
from ggt.rules.box import Box
from ggt.rules.rulings import Rulings
from ggt.rules.state import State
from ggt.screens.controls import Action, Controls, copyable, note, row
from ggt.screens.house import HouseScreen
from ggt.words.catalogue import _
from ggt.words.names import rulings_of
from ggt.words.rulebook import Rule


class SentRulings(Rulings):
    """The rulings of whoever sent a link. No house rule is added to them."""

    __slots__ = ()


class LabScreen(HouseScreen):
    """One part of the lab. It follows the box that the reader chose, unless it is given one."""

    def __init__(self, box: Box | None = None) -> None:
        super().__init__()
        self._given, self._chosen_box = box, watched_box()
        self._followed_box = self.own_box

    @property
    def own_box(self) -> Box | None:
        """The box, unless it is just ours."""
        box = self._chosen_box().box if self._given is None else self._given
        return None if box is default_deck() else box

    @property
    def box(self) -> Box:
        """The box that the lab uses."""
        return default_deck() if self.own_box is None else self.own_box

    def catch_up(self) -> None:
        """Follow the box too, which another page may have changed."""
        if self.own_box is not self._followed_box:
            self._followed_box, self._followed = self.own_box, self.saved_rulings()
            self.follow()
        super().catch_up()

    def trouble(self, ui: Controls) -> Node:
        """What is wrong with the house rules, or with the box that was stored."""
        return super().trouble(ui), self._given is None and note(self._chosen_box().problem, "bad")

    def rulings_for(self, position: State) -> Rulings:
        """The house rules, except where a position has a reading of its own."""
        if isinstance(position.rulings, SentRulings):
            return position.rulings
        return rulings_of(self.saved_rulings() | position.rulings.changed())

    def come_into_view(self) -> None:
        """Show what another part has handed over."""
        self.repaint()
        self.request(scroll=True)


class LinkScreen(LabScreen):
    """A part that gives links to what it shows, and opens them."""

    def opens(self, kind: str) -> bool:
        """Whether a link that claims to be of this kind is for this screen."""
        raise NotImplementedError

    def take(self, link: Link) -> None:
        """Show what a link holds, or raise `InputError` and change nothing."""
        raise NotImplementedError

    def open_link(self, fragment: str) -> None:
        """Show what a link holds, or what is wrong with it."""
        kind = kind_of(fragment)
        if kind is not None and self.opens(kind):
            self._pressed, self._message = _LINK, None
            self._guarded(lambda: self.take(read_link(fragment)))
            self.come_into_view()

    def link_problem(self, ui: Controls) -> Node:
        """What was wrong with the link, for the top of the page."""
        return ui.unplaced() if self._pressed == _LINK else None

    def share(self, label: str, link: Link) -> Node:
        """The address of a link, to be copied, on a host that has addresses."""
        if not self.address:
            return None
        try:
            shown = copyable(label, f"{self.address}#{fragment_of(link)}")
        except InputError as error:
            shown = note(str(error))
        return div(style="margin:6px 0")[shown]

    def sent_note(self, ui: Controls, rulings: Rulings | None, drop: Action) -> Node:
        """Where a sender's rulings differ from the reader's, and the button that drops them."""
        if not isinstance(rulings, SentRulings):
            return None
        own = rulings_of(self.saved_rulings())
        pairs = zip(Rulings._fields, rulings, own, strict=True)
        others = [Rule(f"ruling.{switch}", sent) for switch, sent, mine in pairs if sent != mine]
        return bool(others) and note(
            (
                b[_("This is shown by the sender's rulings, which differ from yours:")],
                [(br, "• ", rule.text) for rule in others],
                row(ui.button(_("Use my rulings"), drop)),
            )
        )


#: Stands for the control that a link's message came from.
_LINK = "#"
