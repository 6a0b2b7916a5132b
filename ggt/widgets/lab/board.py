"""The position being arranged, as a table on which everything can be clicked."""

from ggt.draw import palette
from ggt.draw.svg import escape
from ggt.rules.cards import BLANK, BOMB, Face, Side
from ggt.rules.moves import Target
from ggt.rules.state import LIT, State
from ggt.widgets.lab.draft import Place, condition_of, faces_in, turn_of
from ggt.widgets.lab.surface import control, icon
from ggt.words.cards import character_name, face_name, side_name
from ggt.words.catalogue import N_, _, ngettext, pgettext
from ggt.words.narration import target_name

PILE_SHOWN = 4

_ADD = {
    "mesa": N_("Add a card to the Mesa"),
    "pile": N_("Add a card on top of the pile"),
    "bombs": N_("Add a bomb"),
    "held": N_("Add a held-back clue"),
    "hand": N_("Add a card to {player}'s hand"),
}


def conditions() -> dict[str, str]:
    """The states that a character can be put in, with their names."""
    return {
        "down": pgettext("character", "face down"),
        "up": pgettext("character", "face up"),
        "dead": pgettext("character", "dead"),
        "back": pgettext("character", "back for a round"),
    }


def art_of(side: Side) -> str:
    """The emblem of a side."""
    return "bomb" if side.timing == BOMB else side.effect


def marked_name(face: Face) -> str:
    """The name of the end that counts, with a star if the card is our invention."""
    sides = face.card.actions(face.end)
    ours = any(side.source == "ours" and side.effect != "blank" for side in sides)
    return face_name(face) + "*" * ours


class Board:
    """Draws a state, which need not be a possible one."""

    def __init__(self, s: State, selected: Place | None) -> None:
        self.s, self.selected = s, selected

    def html(self) -> str:
        """The seats run clockwise around the middle, as turns do."""
        mats = [self._mat(seat) for seat in range(len(self.s.players))]
        half = (len(mats) + 1) // 2
        far, near = "".join(mats[:half]), "".join(reversed(mats[half:]))
        middle = f'<div class="middle">{self._middle()}</div>'
        return f'<div class="felt"><div>{far}</div>{middle}<div>{near}</div></div>'

    def _spot(self, place: Place, html: str, css: str, name: str = "", more: str = "") -> str:
        on = place == self.selected
        return control(html, ["select", *place], css, on=on, name=name, more=more)

    def _mat(self, seat: int) -> str:
        s = self.s
        name, lantern = s.players[seat].player, s.lanterns[seat]
        heading = escape(name) + icon("lupa", 20) * (seat == s.investigator)
        if lantern:
            heading += icon("lantern" if lantern == LIT else "lantern-spent", 20)
        heading += icon("capture", 20) * (seat in s.captured)
        if seat == turn_of(s):
            to_play = _("to play")
            heading += f"<small>{escape(to_play)}</small>"
        characters = "".join(map(self._character, s.spots(seat)))
        cards = f'{characters}<span class="space"></span>{self._cards(Place("hand", seat))}'
        player = self._spot(Place("player", seat), heading, "name", name)
        return f'<div class="mat">{player}<div class="cards">{cards}</div></div>'

    def _character(self, spot: Target) -> str:
        character = self.s.at(spot)
        name, condition = character_name(character.name), condition_of(character)
        html = f"{icon(character.name, 28)}{escape(name)}"
        html += f"<small>{escape(conditions()[condition])}</small>"
        html += icon("vest", 24, "badge") * (self.s.vest == spot)
        place = Place("character", spot.seat, spot.slot)
        return self._spot(place, html, f"tile {condition}", f"{target_name(spot)}: {name}")

    def _cards(self, zone: Place) -> str:
        faces = faces_in(self.s, zone)
        if zone.kind == "pile":
            faces = faces[:PILE_SHOWN]
            while faces and faces[-1].card == BLANK:
                faces.pop()
        tiles = [self._card(zone._replace(at=index), face) for index, face in enumerate(faces)]
        name = _(_ADD[zone.kind]).format(player=self.s.players[zone.seat].player)
        tiles.insert(
            0 if zone.kind == "pile" else len(tiles), self._spot(zone, "+", "tile add", name)
        )
        return "".join(tiles)

    def _card(self, place: Place, face: Face) -> str:
        if face.card == BLANK:
            return self._spot(place, "", "tile blank", face_name(face))
        side, card = face.side, face.card
        html = icon(art_of(side), 24) + escape(marked_name(face))
        if len(card.ends) > 1 and card.sides[1 - face.end].effect != "blank":
            html += f"<small>/ {escape(side_name(card.sides[1 - face.end]))}</small>"
        if place.kind == "bombs":
            html += self._hourglasses(self.s.bombs[place.at or 0].hourglasses or 0)
        band = palette.CLUE.get(side.effect) or palette.TIMING[side.timing]
        return self._spot(place, html, "tile", more=f'style="--band:{band}"')

    @staticmethod
    def _hourglasses(count: int) -> str:
        return f"<span>{icon('hourglass', 14) * count}</span>"

    def _middle(self) -> str:
        s = self.s
        mesa = _("Mesa, opened in this order") if s.fixed_order else _("Mesa, shuffled")
        to_open = _("to open")
        opening = f"<small>{escape(to_open)}</small>" * (turn_of(s) is None)
        pile = ngettext("Pile, {n} card", "Pile, {n} cards", len(s.pile)).format(n=len(s.pile))
        zones = {
            "mesa": escape(mesa) + opening,
            "bombs": escape(_("Bombs")),
            "terror": "Terror",
            "pile": escape(pile),
            "held": escape(_("Held back")),
        }
        return "".join(
            f'<div><div class="name">{heading}</div><div class="cards">'
            f"{self._terrors() if kind == 'terror' else self._cards(Place(kind))}</div></div>"
            for kind, heading in zones.items()
        )

    def _terrors(self) -> str:
        tiles = []
        for index, clock in enumerate(self.s.terrors):
            prey = _("Prey: {player}").format(player=self.s.players[clock.prey].player)
            html = icon("terror", 24) + escape(prey) + self._hourglasses(clock.hourglasses)
            tiles.append(self._spot(Place("terror", 0, index), html, "tile"))
        if len(tiles) <= self.s.double:
            tiles.append(control("+", ["add_terror"], "tile add", name=_("Start Terror")))
        return "".join(tiles)
