"""The icons that the manual lists on pp. 34-35, each under our own emblem."""

from typing import NamedTuple

from ggt.words.catalogue import N_


class Icon(NamedTuple):
    """An icon of the manual. Its name and meaning are translated where they are shown."""

    emblem: str
    name: str
    meaning: str
    #: The rule that says most about it.
    rule: str


ICONS = (
    Icon("teen", N_("Teens"), N_("the teens' side"), "setup.players"),
    Icon("monster", N_("Monsters"), N_("the monster's side"), "setup.players"),
    Icon("lupa", N_("Investigator"), N_("whoever opens this Mesa"), "mesa.investigator_icon"),
    Icon("normal", N_("Normal"), N_("only through the Mesa"), "card.normal"),
    Icon("visible", N_("Visible"), N_("openly, on your turn"), "card.visible"),
    Icon("quick", N_("Quick"), N_("at any moment"), "card.quick"),
    Icon("accusatory", N_("Accusatory"), N_("Visible, or against a claim"), "bluff.challenge"),
    Icon("bomb", N_("Bomb"), N_("acts in a later round"), "bomb.waits"),
    Icon("hourglass", N_("Hourglass"), N_("the wait until a card acts"), "bomb.fuse"),
    Icon("cycle", N_("Ciclo"), N_("you must, on your turn"), "card.cycle_icons"),
    Icon("cycle-optional", N_("Ciclo Opcional"), N_("you may, on your turn"), "card.cycle_icons"),
    Icon("cycle-quick", N_("Ciclo Rápido"), N_("once a round, any time"), "card.cycle_icons"),
    Icon("revealed", N_("Revelado"), N_("only on the reveal"), "card.cycle_icons"),
    Icon("red", N_("Clue"), N_("collect them to capture"), "clues.set"),
    Icon("clue-discard", N_("Discardable clue"), N_("lost if the capture fails"), "capture.failed"),
    Icon("draw", N_("Draw"), N_("take a card from the pile"), "card.draw"),
    Icon("discard", N_("Discard"), N_("put a card under the pile"), "card.discard"),
    Icon("extort", N_("Extort"), N_("steal a card, unseen"), "card.extort"),
    Icon("invert", N_("Invert"), N_("the other end counts"), "card.invert"),
    Icon("secret", N_("Secreto"), N_("tell nobody"), "card.secret"),
    Icon("kill", N_("Kill"), N_("the given targets die"), "card.death"),
    Icon("protect", N_("Protect"), N_("give the vest"), "card.protecao"),
    Icon("piercing", N_("Broken shield"), N_("kills through the vest"), "vest.piercing"),
    Icon("revive", N_("Revive"), N_("a dead character returns"), "card.reviver"),
    Icon("paralyse", N_("Paralyse"), N_("give a player a lantern"), "card.lanterna"),
    Icon("strong", N_("Strong Paralysis"), N_("a lantern, despite immunity"), "lantern.strong"),
)
