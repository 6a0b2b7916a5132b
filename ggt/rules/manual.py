"""The box as the manual describes it (pp. 26, 30-31), which does not list the ability cards.

Every released seed is dealt from these characters in this order, so another goes in another box.
"""

from ggt.rules import effects, monsters  # noqa: F401  (importing the effects registers them)
from ggt.rules.box import Box
from ggt.rules.cards import Deck
from ggt.rules.cast import Ability, Teen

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
