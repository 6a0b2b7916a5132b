"""The house rules and the box that a screen plays by, which another page may change at any time."""

from collections.abc import Callable

from htpy import Node, b, br

from ggt.formats.decks import default_deck
from ggt.formats.preferences import save_house_rules, watched_box, watched_house_rules
from ggt.rules.box import Box, Rulings
from ggt.rules.state import State
from ggt.text.catalogue import _
from ggt.text.names import rulings_of
from ggt.text.rulebook import Rule
from ggt.ui.controls import Action, Controls, note, row


class SentRulings(Rulings):
    """The rulings of whoever sent a link. No house rule is added to them."""

    __slots__ = ()


class Settings:
    """One screen's settings. They follow the box that the reader chose, unless given one."""

    def __init__(self, box: Box | None = None) -> None:
        #: Called by `catch_up` when the house rules or the box have changed.
        self.on_change: Callable[[], object] = lambda: None
        #: Called after this screen has written the house rules.
        self.on_saved: Callable[[], object] = lambda: None
        self._given, self._chosen, self._house = box, watched_box(), watched_house_rules()
        self._followed = self.house_rules, self.own_box
        self._repaired = ""

    @property
    def house_rules(self) -> dict[str, str]:
        """The group's readings, as far as their file can be read."""
        return dict(self._house().readings)

    @property
    def own_box(self) -> Box | None:
        """The reader's own box, or None if the course's deck is in use."""
        box = self._chosen().box if self._given is None else self._given
        return None if box is default_deck() else box

    @property
    def box(self) -> Box:
        """The box to play with."""
        return default_deck() if self.own_box is None else self.own_box

    def rulings_for(self, position: State) -> Rulings:
        """The house rules, except where a position has a reading of its own."""
        if isinstance(position.rulings, SentRulings):
            return position.rulings
        return rulings_of(self.house_rules | position.rulings.changed())

    def catch_up(self) -> None:
        """Call `on_change` if the house rules or the box have changed since the last time."""
        readings, box = self._followed
        if readings != self.house_rules or box is not self.own_box:
            self._followed = self.house_rules, self.own_box
            self.on_change()

    def trouble(self, ui: Controls) -> Node:
        """What is wrong with the house rules, and a button that repairs them; or with the box."""
        _readings, problem, damaged = self._house()
        repair = damaged and row(ui.button(_("Repair the file"), self._repair))
        return (
            note(problem and (problem, repair), "bad") or note(self._repaired, "good"),
            self._given is None and note(self._chosen().problem, "bad"),
        )

    def sent_note(self, ui: Controls, rulings: Rulings | None, drop: Action) -> Node:
        """Where a sender's rulings differ from the reader's, and the button that drops them."""
        if not isinstance(rulings, SentRulings):
            return None
        own = rulings_of(self.house_rules)
        pairs = zip(Rulings._fields, rulings, own, strict=True)
        others = [Rule(f"ruling.{switch}", sent) for switch, sent, mine in pairs if sent != mine]
        return bool(others) and note(
            (
                b[_("This is shown by the sender's rulings, which differ from yours:")],
                [(br, "• ", rule.text) for rule in others],
                row(ui.button(_("Use my rulings"), drop)),
            )
        )

    def _repair(self) -> None:
        self._repaired = save_house_rules({})
        self.on_saved()
