"""The rules reference, and the errata for the game's makers, as Markdown."""

from collections import defaultdict
from collections.abc import Iterator

from ggt.text.catalogue import N_, _
from ggt.text.rulebook import Rule, cite, rulebook

#: Each chapter, with the first words of the names of its rules.
_CHAPTERS = {
    N_("Setting up"): ("setup",),
    N_("The turn"): ("turn", "negotiate", "hand", "pile", "move"),
    N_("The Mesa and the round"): ("mesa", "round"),
    N_("The cards"): ("card", "bomb", "lantern", "vest", "referee"),
    N_("Teens and bluffs"): ("teen", "bluff"),
    N_("Death and revival"): ("death", "revive"),
    N_("Monsters and Terror"): ("monster", "terror"),
    N_("The capture and the end"): ("clues", "capture", "end", "double"),
}

#: What the manual leaves out or says twice: its pages, the gap, and the rules that fill it.
_GAPS = [
    ((4,), N_("The 39 ability cards are never listed, so our deck is a reconstruction."), ()),
    (
        (4, 26, 30),
        N_("Two teens and two monsters are counted but not described."),
        ("setup.twelve",),
    ),
    ((4, 18), N_("The clues are not counted by colour."), ("setup.clue_split",)),
    (
        (18, 19),
        N_("One page leaves the jokers out, and the next plays with one."),
        ("setup.joker",),
    ),
    (
        (6, 29),
        N_("Nothing says how the monster is picked, who knows the cast, or who starts a reveal."),
        ("setup.monster", "ruling.roster", "ruling.self_reveal"),
    ),
    (
        (8, 26),
        N_("An ability is due every turn, but half the teens are passive."),
        ("turn.optional",),
    ),
    ((8, 30), N_("A card must be placed, but a hand can be empty."), ("hand.empty",)),
    (
        (16, 17, 30),
        N_("Turn and round are used for each other."),
        ("revive.temporary", "bomb.fuse", "monster.gargula"),
    ),
    ((9, 14), N_("Actions belong to ends, but types are given to cards."), ("card.type_per_side",)),
    ((10, 20), N_("Mesa cards have no known owner, but need targets."), ("mesa.aim",)),
    ((12, 15), N_("Mesa cards act at once, yet can be answered."), ("card.windows",)),
    (
        (14, 22),
        N_("The vest protects a player or a character, from every kill or only from some."),
        ("ruling.vest_covers", "ruling.vest_stops"),
    ),
    ((18, 21), N_("A free capture could be repeated after Máscara."), ("ruling.capture_retry",)),
    (
        (35, 30),
        N_("Strong Paralysis ignores immunity, without saying which."),
        ("ruling.strong_paralysis",),
    ),
    ((8,), N_("The teens are said to be on p. 27. They are on p. 26."), ()),
    ((5,), N_("No rule uses the lord's booklet."), ()),
    (
        (23, 24),
        N_("Ameaça's plain effect is not given, nor whether a caught bluff still works."),
        ("card.ameaca_on_turn", "ruling.challenge"),
    ),
    ((27,), N_("Troca is named once and never described."), ("ruling.troca",)),
    ((27,), N_("Terror could not end once its prey is out."), ("terror.clock_edges",)),
    (
        (29, 30, 31, 34),
        N_("Some monsters are useless on their own turn, and their timing icons are not given."),
        ("monster.timing", "ruling.rei_kills"),
    ),
    (
        (32,),
        N_("The monster's victory does not say which teens, or which rounds, count."),
        ("end.own_teen", "ruling.last_survivor"),
    ),
    (
        (33,),
        N_("The double mode does not say how the monsters win, or how Terror works."),
        ("double.team", "ruling.double_terror"),
    ),
    ((5, 35), N_("Nothing covers running out of tokens or cards."), ("setup.tokens", "pile.empty")),
]


def rules_page() -> str:
    """The whole page: the manual's rules, and then our rulings apart."""
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    yield "# " + _("Rules and rulings")
    yield _(
        "This page is generated from the rulebook that the engine cites. The words are ours, and "
        "the manual has the last word. It is a model-written reading of the manual's text, made "
        "without seeing the cards."
    )
    rules = rulebook()
    yield "## " + _("What the manual says")
    yield from _chapters([rule for rule in rules if not rule.ours])
    yield "## " + _("Our rulings")
    yield _("The manual is silent or unclear here. These are our decisions, not the game's.")
    yield from _chapters([rule for rule in rules if rule.ours and not rule.readings])
    yield "## " + _("Rulings that you can switch")
    yield _("Our reading comes first. Choose another in the lab, or with {example}.").format(
        example='`ggt.new_game(rulings={"troca": "one_card"})`'
    )
    for rule in rules:
        if rule.readings:
            yield from _switch(rule)
    yield _(
        "The manual's gaps are listed page by page in [the errata](errata.md) ([PDF](errata.pdf))."
    )


def _chapters(rules: list[Rule]) -> Iterator[str]:
    for title, prefixes in _CHAPTERS.items():
        yield "### " + _(title)
        yield "\n".join(_item(rule) for rule in rules if rule.name.split(".")[0] in prefixes)


def _anchor(rule: Rule) -> str:
    """What a lesson's mark of its source links to."""
    return f'<a id="{rule.name}"></a>'


def _item(rule: Rule) -> str:
    why = " *" + _("Why:") + f"* {rule.reason}" if rule.ours else ""
    pages = f" ({cite(rule.pages)})" if rule.pages else ""
    return f"- {_anchor(rule)}**{rule.title}.** {rule.text}{why}{pages} `{rule.name}`"


def _switch(rule: Rule) -> Iterator[str]:
    yield f"### {rule.title}"
    yield f"{_anchor(rule)}{rule.text} *" + _("Why:") + f"* {rule.reason} `{rule.name}`"
    rows = [[f"`{key}`", reading.text, reading.evidence] for key, reading in rule.readings.items()]
    yield _table([f"`{rule.name.split('.')[1]}`", _("Reading"), _("In its favour")], rows)


def errata_page() -> str:
    """Each gap and each ruling once, under the page of the manual where it first arises."""
    by_page: dict[int, list[str]] = defaultdict(list)
    told = {"move.unclear", "card.by_hand", "teen.own", "monster.own"}  # these are about ggt
    told |= {rule.name for rule in rulebook() if rule.name.startswith("referee.")}
    for pages, gap, names in _GAPS:
        answers = "".join(f"\n    - {_ruled(Rule(name))}" for name in names)
        by_page[pages[0]].append(f"- **{_(gap)}** ({cite(tuple(sorted(pages)))}){answers}")
        told.update(names)
    for rule in rulebook():
        if rule.ours and rule.name not in told:
            by_page[rule.pages[0]].append(f"- {_ruled(rule)}")
    intro = _(
        "Unofficial, and offered to the game's makers. In bold is what the manual leaves out or "
        "says in two ways. In italics is each question that we had to settle, with our answer and "
        "our reason. It is a model-written reading of the manual's text, made without the cards."
    )
    blocks = ["# " + _("Ghouls, Ghosts and Teenagers: errata and questions"), intro]
    for page in sorted(by_page):
        blocks += ["## " + _("Page {n}").format(n=page), "\n".join(by_page[page])]
    return "\n\n".join(blocks) + "\n"


def _ruled(rule: Rule) -> str:
    others = "; ".join(reading.title for reading in [*rule.readings.values()][1:])
    parts = [
        f"*{rule.title}{'' if rule.title.endswith('?') else '.'}* {rule.text}",
        rule.reason and f"{_('Why:')} {rule.reason}",
        others and _("Other readings: {readings}.").format(readings=others),
        f"({cite(rule.pages)})",
    ]
    return " ".join(filter(None, parts))


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
