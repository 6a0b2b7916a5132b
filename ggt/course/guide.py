"""The manual's icons, and the two-page guide to print. Its rules come from the rulebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from htpy import (
    Element,
    Node,
    b,
    br,
    div,
    footer,
    h1,
    h2,
    header,
    html,
    img,
    li,
    main,
    meta,
    ol,
    p,
    span,
    style,
    table,
    td,
    th,
    title,
    tr,
    ul,
)
from markupsafe import Markup

from ggt.course.tonight import OCCASIONS, TEACH, setup_counts
from ggt.data import DATA
from ggt.game.casebook import overruled
from ggt.rules import MANUAL
from ggt.rules.box import Box, Rulings
from ggt.text.catalogue import N_, _, language
from ggt.text.rulebook import Rule, variant_texts
from ggt.text.topics import printed_topics
from ggt.ui.pictures import emblem_address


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


#: Our rulings on the setup.
_SETUP_RULINGS = ("setup.clue_split", "setup.joker")


_DISPUTES = {
    N_("Does Rei de Amarelo kill on every turn?"): "ruling.rei_kills",
    N_("Must I use an ability?"): "turn.optional",
    N_("Who aims a Mesa card?"): "mesa.aim",
    N_("Does a called bluff still work?"): "ruling.challenge",
    N_("Can I put a clue on the Mesa?"): "mesa.clue",
    N_("May the monster reveal itself?"): "ruling.self_reveal",
    N_("Must I admit that I hold the teen on a Death card?"): "death.named",
    N_("What if a kill hits the monster's player?"): "monster.hit",
    N_("What does the vest stop?"): "ruling.vest_stops",
    N_("Can I try again after Máscara?"): "ruling.capture_retry",
    N_("How long can I last alone?"): "ruling.last_survivor",
}


def guide_html(box: Box = MANUAL, rulings: Rulings | None = None, group: str = "") -> str:
    """The guide in the reader's language. A group's own characters and rulings add a page."""
    return _Guide(box, rulings or Rulings(), group).html()


@dataclass
class _Guide:
    """The guide of one table."""

    box: Box
    rulings: Rulings
    group: str

    def html(self) -> str:
        css = Markup((DATA / "guide.css").read_text(encoding="utf-8"))
        name = _("Ghouls, Ghosts and Teenagers: a table guide")
        notice = _(
            "Unofficial. Page numbers point to the game's manual, which has the last word. "
            "“Our ruling” marks what the manual leaves open."
        )
        front = [
            _section(_("Setting up"), self._setup()),
            _section(_("Read this aloud"), self._speech(), "speech"),
            _section(_("The turn"), self._turn()),
            _section(_("The Mesa and the round"), self._round()),
            _section(_("The capture and the end"), self._capture()),
        ]
        back = [
            _section(_("The teens"), self._teens()),
            _section(_("The monsters"), self._monsters()),
            _section(_("The cards"), self._cards()),
            _section(_("Likely disputes"), self._disputes()),
        ]
        pages = (
            div(".page")[header[h1[name], p[notice]], main[front], footer[_icon_key()]],
            div(".page")[main[back]],
            self._own_page(),
        )
        return str(html(lang=language())[meta(charset="utf-8"), title[name], style[css], pages])

    def _told(self, rule: Rule) -> Node:
        """A rule and its source, marked if the group's rulings or numbers change it."""
        rule = rule.under(self.rulings)
        changed = (
            overruled(rule, self.rulings) or rule.under(self.rulings, self.box.numbers).variants
        )
        kind = "house" if rule.reading or rule.own else "ours" if rule.ours else "page-number"
        mark = bool(changed) and (" ", span(".house")[_("changed: see the last page")])
        return rule.text, " ", span(class_=kind)[rule.source], mark

    def _own_page(self) -> Node:
        cast = [
            p(".pictured")[
                img(src=emblem_address(printed.emblems[0]), alt=""),
                span[b[printed.name], br, [*map(self._told, printed.statements())]],
            ]
            for printed in printed_topics(self.box)
            if printed.character
        ]
        rules = [Rule(f"ruling.{switch}") for switch in self.rulings.changed()]
        changes = [p[b[rule.title], br, self._told(rule)] for rule in rules]
        changes += [p[text] for text in variant_texts(self.box.changed_numbers)]
        parts = {_("The characters of your box"): cast, _("House rules"): changes}
        sections = [_section(heading, part) for heading, part in parts.items() if part]
        name = self.group or _("At our table")
        return bool(sections) and div(".own")[header[h1[name]], sections]

    def _rules(self, *names: str, tag: Element = ul) -> Node:
        return tag[[li[self._told(Rule(name))] for name in names]]

    def _pictured(self, pictures: Iterable[str], rule: str) -> Node:
        art = [img(src=emblem_address(name), alt="") for name in pictures]
        return p(".pictured")[art, span[self._told(Rule(rule))]]

    def _setup(self) -> Node:
        headings = [_("Players"), _("Teens"), _("Monsters"), _("Clues of each colour"), _("Jóias")]
        rows = [tr[[th[cell] for cell in headings]]]
        for counts in setup_counts(self.box):
            label = _("{count}, two monsters") if counts.double else "{count}"
            numbers = counts.teens, counts.monsters, counts.colour, counts.jokers
            rows.append(tr[td[label.format(count=counts.players)], [td[n] for n in numbers]])
        first = Rule("setup.characters")
        return (
            self._rules(*(rule.name for rule in (first, *first.then)), tag=ol),
            table[rows],
            self._rules(*_SETUP_RULINGS),
        )

    def _speech(self) -> Node:
        numbers = self.box.numbers
        return [p[card.aloud(numbers), " ", span(".page-number")[card.pages]] for card in TEACH]

    def _steps(self, *occasions: str) -> Node:
        """The steps of some occasions, as tonight's page has them."""
        rules = dict.fromkeys(rule.name for key in occasions for rule in OCCASIONS[key].steps())
        return self._rules(*rules, tag=ol)

    def _turn(self) -> Node:
        return self._steps("turn"), self._rules(
            "negotiate.no_clues", "death.victim_picks", "death.no_ability"
        )

    def _round(self) -> Node:
        return self._steps("mesa", "round"), self._rules("mesa.wrong_type", "card.broken")

    def _capture(self) -> Node:
        return self._steps("capture"), self._rules("end.all_dead", "end.last_survivor")

    def _teens(self) -> Node:
        pairs = [MANUAL.teens_who(ability) for ability in dict.fromkeys(MANUAL.teens.values())]
        pictured = [self._pictured(pair, MANUAL.rules[pair[0]]) for pair in pairs]
        return pictured, self._rules("bluff.claim", "bluff.revealed", "bluff.challenge")

    def _monsters(self) -> Node:
        return (
            self._steps("reveal"),
            [self._pictured([name], monster.rule) for name, monster in MANUAL.monsters.items()],
        )

    def _cards(self) -> Node:
        cards = {
            "accuse": "card.acusacao",
            "threaten": "card.ameaca",
            "paralyse": "card.lanterna",
            "lantern": "lantern.skip",
            "lantern-spent": "lantern.immunity",
            "protect": "card.protecao",
            "vest": "vest.blocks",
            "mask": "card.mascara",
            "phone": "card.telefone",
            "swap": "ruling.troca",
            "defuse": "bomb.kit",
            "kill": "death.out",
            "revive": "revive.returns",
        }
        return [self._pictured([picture], name) for picture, name in cards.items()]

    def _disputes(self) -> Node:
        return ol[[li[b[_(ask)], " ", self._told(Rule(name))] for ask, name in _DISPUTES.items()]]


def _section(heading: str, body: Node, kind: str | None = None) -> Node:
    return h2[heading], div(class_=kind)[body]


def _icon_key() -> Node:
    note = _("pp. 34, 35. The drawings are ours: those on your cards look different.")
    icons = [
        p(".pictured")[
            img(src=emblem_address(icon.emblem), alt=""), span[b[_(icon.name)], _(icon.meaning)]
        ]
        for icon in ICONS
    ]
    return _section(_("The icons"), (icons, p(".page-number")[note]), "key")
