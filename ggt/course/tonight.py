"""What a host needs tonight: the teach, the setup, and the steps of whatever has just happened.

Each is plain HTML with inline styles, so it needs no Python running. The guide prints the same.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import htpy
from htpy import Node, b, div, label, li, ol, p, span

from ggt.game.dealing import new_game
from ggt.rules import MANUAL, setup
from ggt.rules.box import Box, Numbers
from ggt.rules.cards import CLUES, JOKER
from ggt.text.catalogue import N_, _, ngettext
from ggt.text.rulebook import Rule, cite
from ggt.text.topics import topics
from ggt.ui.board import table_image
from ggt.ui.prose import SOFT, Leaflet, drawer, folded, heading, rule_source
from ggt.ui.story import stored_emblem


class Teaching(NamedTuple):
    """One card of the teach. Its texts are translated where they are shown."""

    title: str
    #: To be read aloud.
    words: str
    emblems: str
    #: The rules that it puts into plain words.
    rules: str

    def aloud(self, numbers: Numbers) -> str:
        """Its words in the reader's language, with a box's numbers."""
        return _(self.words).format(limit=numbers.hand_limit, hourglasses=numbers.terror)

    @property
    def pages(self) -> str:
        """Where the manual says it."""
        return cite(tuple(sorted({Rule(name).pages[0] for name in self.rules.split()})))


TEACH = (
    Teaching(
        N_("One of us is the monster"),
        N_(
            "We are teenagers in a haunted place, and one of us is secretly the monster. Each of "
            "us has two face-down characters. If one of yours is a monster, you win by killing the "
            "rest of us. Everyone else wins together, by exposing the monster and capturing it."
        ),
        "teen monster teen",
        "setup.players setup.characters",
    ),
    Teaching(
        N_("Your turn"),
        N_(
            "On your turn you get two actions. One is a character's ability. The other is to draw "
            "a card, offer someone a swap, or play a Visible card. Then you must put one card face "
            "down on the Mesa, the pile in the middle. Never keep more than {limit} cards."
        ),
        "draw swap visible",
        "turn.actions hand.limit",
    ),
    Teaching(
        N_("The Mesa"),
        N_(
            "Look at a card: it has two ends. The end that points the Mesa card's way is the one "
            "that counts. When we have all played, the Investigator, who holds the Lupa, shuffles "
            "the Mesa and opens it card by card. Death cards kill from there, and nobody knows who "
            "put them in. To do no harm, place a Visible or Quick end: on the Mesa it does "
            "nothing."
        ),
        "mesa-arrow lupa kill",
        "card.two_ends mesa.open mesa.wrong_type",
    ),
    Teaching(
        N_("What the teens do"),
        N_(
            "Susan and Sam draw an extra card. Kimmy and Kurt draw two and put two back. Victor "
            "and Violet steal a card, blind, but not from Leon or Lilo. Mina and Murray can die in "
            "someone's place. Dora and Drew, when they die, make someone miss a turn."
        ),
        "susan kurt violet leon mina drew",
        "teen.draw teen.sift teen.extort teen.resist teen.sacrifice teen.paralyse",
    ),
    Teaching(
        N_("You may lie"),
        N_(
            "To use an ability, say who you are. You may lie, and the monster will. But there is "
            "only one of each teen, so someone knows. With Acusação they make you turn a character "
            "over. With Ameaça, that character also dies if it is not who you said."
        ),
        "character-back accuse threaten",
        "bluff.claim card.acusacao card.ameaca",
    ),
    Teaching(
        N_("Dying"),
        N_(
            "A dead character lies face up and sideways. Lose both and you are out, until someone "
            "revives you. The vest can take a hit for you. The monster card never dies."
        ),
        "kill vest revive",
        "death.out vest.blocks monster.immortal",
    ),
    Teaching(
        N_("The monster shows its face"),
        N_(
            "Once the monster is face up it may use its power, at once and usually on each of its "
            "turns. The other clues go into the pile, and Terror begins. Whoever last put a card "
            "on this Mesa, or else the Investigator, is the prey: nobody can capture the monster "
            "until the prey has placed or skipped {hourglasses} times."
        ),
        "terror prey hourglass",
        "monster.reveal monster.ability terror.start",
    ),
    Teaching(
        N_("Catch it"),
        N_(
            "Then it is a race. Collect three clues of one colour, or two and Jóias, the joker, "
            "and play them on the monster in your turn. Unless it has Máscara, we win. If we all "
            "die, or one of us is left alone too long, it wins. Who was last in a haunted house? "
            "You start."
        ),
        "red red joker",
        "clues.set card.mascara end.last_survivor",
    ),
)


class Occasion(NamedTuple):
    """Something that happens at a table. Its steps are some rules, each with what follows it."""

    title: str
    emblem: str
    starts: str

    def steps(self) -> list[Rule]:
        """Its rules in order."""
        starts = map(Rule, self.starts.split())
        return list(dict.fromkeys(rule for start in starts for rule in (start, *start.then)))


OCCASIONS = {
    "turn": Occasion(N_("It is my turn"), "draw", "turn.actions"),
    "mesa": Occasion(N_("The Mesa opens"), "lupa", "mesa.shuffle"),
    "bluff": Occasion(N_("A bluff is called"), "accuse", "bluff.challenge"),
    "death": Occasion(N_("Someone dies"), "kill", "death.victim_picks death.no_ability"),
    "reveal": Occasion(N_("The monster is revealed"), "terror", "monster.reveal"),
    "capture": Occasion(N_("A capture"), "capture", "clues.set capture.free"),
    "round": Occasion(N_("The round ends"), "hourglass", "round.end"),
}

_SLIDE = (
    "flex:0 0 min(17em, 78%);scroll-snap-align:center;padding:14px;border-radius:14px;"
    "background-color:#140e29;color:#fffaf0;line-height:1.45"
)


def teach() -> Leaflet:
    """Five minutes to read aloud, a card at a time."""
    return Leaflet("Teach", _slides)


def checklist() -> Leaflet:
    """The setup for each number of players, with a picture and boxes to tick."""
    return Leaflet("Checklist", lambda: [*map(_setup_for, setup_counts(MANUAL))])


def what_happened() -> Leaflet:
    """The steps of each thing that happens at a table, in order, with their exceptions."""
    return Leaflet("What happened", lambda: [*map(_occasion, OCCASIONS)])


def _slides() -> Node:
    cards = [
        div(style=_SLIDE)[
            div(style="text-align:center")[
                [stored_emblem(name, 64) for name in card.emblems.split()]
            ],
            p(style="margin:8px 0;font-size:120%;color:#ffc933")[b[_(card.title)]],
            p(style="margin:8px 0")[card.aloud(MANUAL.numbers)],
            span(style=SOFT)[f"{number}/{len(TEACH)} · {card.pages}"],
        ]
        for number, card in enumerate(TEACH, 1)
    ]
    style = "display:flex;gap:8px;overflow-x:auto;scroll-snap-type:x mandatory;padding-bottom:8px"
    return div(style=style, tabindex=0, role="group", aria_label=_("Read this aloud"))[cards]


def _occasion(key: str) -> Node:
    occasion = OCCASIONS[key]
    steps = occasion.steps()
    content: list[Node] = [
        ol(style="padding-left:1.4em;margin:0")[[li[_step(rule, steps)] for rule in steps]]
    ]
    if key == "reveal":
        content.append(heading(_("Which monster is it?")))
        for name in MANUAL.monsters:
            rules = [Rule(rule) for rule in topics()[name].rules if Rule(rule) not in steps]
            told = [p[rule.text, " ", rule_source(rule)] for rule in rules]
            content.append(drawer("monster", stored_emblem(name, 32), name, told))
    return drawer("occasion", stored_emblem(occasion.emblem, 32), _(occasion.title), content)


def _step(rule: Rule, steps: list[Rule]) -> Node:
    """A rule and, folded, those of its exceptions that are not steps themselves."""
    apart = {*steps, *map(Rule, topics()["double"].rules)}
    others = [other for other in rule.unless if other not in apart]
    told = [p[other.text, " ", rule_source(other)] for other in others]
    titles = _("Mind: {rules}").format(rules="; ".join(other.title for other in others))
    return p(style="margin:6px 0")[rule.text, " ", rule_source(rule)], bool(others) and div(
        style=SOFT
    )[folded(titles, told)]


# The setup.


class Counts(NamedTuple):
    """What one size of table is set up with. `colour` counts the pile's clues of each colour."""

    players: int
    double: bool
    teens: int
    monsters: int
    colour: int
    jokers: int
    #: The clues that are put aside.
    late: int


def setup_counts(box: Box) -> Iterator[Counts]:
    """The counts for each number of players, and then for Assombro em Dobro."""
    sizes = [(players, False) for players in setup.PLAYERS]
    for players, double in (*sizes, (setup.DOUBLE_PLAYERS, True)):
        monsters = setup.monster_count(double)
        early, late = setup.starting_clues(box, players, double)
        clues = early.count(CLUES["red"]), early.count(CLUES[JOKER]), len(late)
        yield Counts(players, double, 2 * players - monsters, monsters, *clues)


def _setup_steps(counts: Counts) -> Iterator[tuple[str, str]]:
    """What to do, in sentences for this table alone, each with its rule."""
    yield (
        _("Give each player a booklet and a card that describes the characters."),
        "setup.booklets",
    )
    yield _("Shuffle the teens, and count out {teens}, face down."), "setup.characters"
    yield (
        _("Turn the other teens face up, for all to see. They are the absent ones."),
        "ruling.roster",
    )
    yield _("Take the Death cards that name an absent teen out of the deck."), "setup.death_cards"
    yield (
        ngettext(
            "Add {monsters} monster, unseen, to the {teens} teens. Shuffle, and deal two each.",
            "Add {monsters} monsters, unseen, to the {teens} teens. Shuffle, and deal two each. "
            "Deal again if one player gets both.",
            counts.monsters,
        ),
        "double.setup" if counts.double else "setup.characters",
    )
    yield _("Deal {hand} ability cards to each player."), "setup.hands"
    clues = _(
        "Shuffle the clues into the rest, to make the pile: {colour} of each colour, and {jokers} "
        "Jóias."
    )
    if not counts.jokers:
        clues = _("Shuffle the clues into the rest, to make the pile: {colour} of each colour.")
    yield clues, "double.setup" if counts.double else "setup.clues"
    if counts.late:
        yield (
            _("Put {late} clues aside for the reveal: the other coloured ones, and one Jóias."),
            "setup.joker",
        )
    yield _("Lay the Mesa card beside the pile, and the tokens beyond it."), "setup.booklets"
    yield _("Whoever was last in a haunted house takes the Lupa, and starts."), "setup.investigator"


def _setup_for(counts: Counts) -> Node:
    numbers = counts._asdict() | {"hand": MANUAL.numbers.opening_hand}
    ticks = [
        label(style="display:flex;gap:10px;align-items:center;min-height:44px;margin:4px 0")[
            htpy.input(type="checkbox", style="flex:none;width:22px;height:22px"),
            span[words.format(**numbers), " ", rule_source(Rule(rule))],
        ]
        for words, rule in _setup_steps(counts)
    ]
    title = _("{count} players, two monsters") if counts.double else _("{count} players")
    return drawer("players", None, title.format(count=counts.players), (_dealt(counts), ticks))


def _dealt(counts: Counts) -> Node:
    """The table once it is set up, as somebody who is not playing would see it."""
    view = new_game(counts.players, 0, double=counts.double).view(0)
    hidden = tuple(player._replace(characters=(None, None), hand=None) for player in view.players)
    return table_image(replace(view, players=hidden))
