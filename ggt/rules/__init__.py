"""The game itself, in the order of its manual. Standard library only: no files and no drawing.

First the pieces (pp. 4-5, 34-35):

    terms      the closed sets of words: effects, verbs, decisions, kinds of event
    cards      sides, cards and decks
    box        characters, the game's numbers, and the readings that can be switched
    moves      a move, and the menu that makes one legal
    state      a game as plain data, with its stack of waiting steps
    hooks      what an effect's record, or a monster, fills in

Then the chapters:

    setup      pp. 6-7, 33   setting up
    turn       p. 8          two actions, a swap, and a card on the Mesa
    hands      p. 9          drawing, discarding and the hand limit
    mesa       pp. 9-11      placing cards, and opening them
    rounds     p. 10         turns go left, and the Lupa goes right
    plays      pp. 12-16     the types of card, aiming, and reactions
    bombs      p. 17         bombs, and the Kit de Desarme
    capture    pp. 18-19     clues, and the capture
    effects    pp. 20-24     what each card does, Acusação included
    paralysis  p. 21         lanterns
    death      p. 25         dying, the vest, sacrifices, and coming back
    teens      p. 26         the teens' abilities
    terror     p. 27         the revealed monster's time of safety
    bluffs     p. 28         claims and challenges
    reveal     p. 29         turning a character, or a monster, face up
    monsters   pp. 30-31     the twelve monsters
    endings    p. 32         who wins

Last, what the rest of ggt calls: `engine` plays a move, `position` says when a game can be
written down and whether it is possible, `edits` changes one by hand, and `referee` makes those
changes as moves of a game.

Strings such as ``"terror.clock"`` name entries of the rulebook.
"""

from ggt.rules import effects, monsters  # noqa: F401 - defining an effect registers it
from ggt.rules.box import Ability, Box, Teen
from ggt.rules.cards import Deck

#: The box as the manual describes it (pp. 26, 30-31), which does not list the ability cards. Every
#: released seed is dealt from these characters in this order, so another goes in another box.
MANUAL = Box(
    Deck(()),
    (
        *(Teen(name, Ability.DRAW) for name in ("Susan", "Sam")),
        *(Teen(name, Ability.EXTORT) for name in ("Victor", "Violet")),
        *(Teen(name, Ability.SIFT) for name in ("Kimmy", "Kurt")),
        *(Teen(name, Ability.RESIST) for name in ("Leon", "Lilo")),
        *(Teen(name, Ability.SACRIFICE) for name in ("Mina", "Murray")),
        *(Teen(name, Ability.PARALYSE) for name in ("Dora", "Drew")),
        monsters.Sorveteiro("Sorveteiro"),
        monsters.HomemDasSebes("Homem das Sebes"),
        monsters.Venusiano("Venusiano"),
        monsters.Gargula("Gárgula"),
        monsters.Goianinha("Goianinha"),
        monsters.Noriko("Noriko"),
        monsters.LadyConstance("Lady Constance"),
        monsters.ReiDeAmarelo("Rei de Amarelo"),
        monsters.LoiraDoBanheiro("Loira do Banheiro"),
        monsters.OPneu("O Pneu"),
        monsters.Pacal("Pacal"),
        monsters.Florentino("Florentino"),
    ),
)
