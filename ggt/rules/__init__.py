"""The game itself. Standard library only: no files, sentences or drawing.

Read it in this order:

- the pieces: `terms`, `cards`, `cast`, `box`, `rulings`, `moves`, `events`, `state`, `chance`,
  `hooks`
- the chapters: `setup`, `rounds`, `turn`, `negotiation`, `hands`, `mesa`, `bombs`, `plays`,
  `effects`, `by_hand`, `reactions`, `bluffs`, `teens`, `paralysis`, `death`, `terror`, `reveal`,
  `monsters`, `capture`, `endings`; `manual` puts the characters in a box
- the outside: `engine` runs a state, `view` shows it to a seat, `position` checks one, and
  `moments` says where one can be written down. Nothing else outside may touch a step.
- what a seat knows: `knowledge` holds it, and `witness` keeps it up, with `evidence` for characters
  and `following` for cards. `deals` counts the deals that fit, and `resampling` builds a state from
  one, with `veils` for the secrets that steps hold.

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
