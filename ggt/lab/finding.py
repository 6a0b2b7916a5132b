"""The answer to a question: the likeliest rules, as this table reads them, and what shows them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from typing import Any

from ggt.errors import InputError
from ggt.formats.decks import DeckSource, box_of
from ggt.formats.preferences import house_rules, my_box
from ggt.formats.scenario_files import Scenario
from ggt.game.casebook import ODDITY, cases_of, cases_with, governs, sway
from ggt.graphs.edge_kinds import CAUSES, WEAKENS
from ggt.graphs.interactions import Proof, interactions
from ggt.lab.answering import NOTHING, answer, in_play
from ggt.lab.question import NONE, Question, ranker, read_question
from ggt.rules import MANUAL
from ggt.rules.box import BLANK_MONSTER, BLANK_TEEN, READINGS, Box, Rulings
from ggt.rules.setup import DOUBLE_PLAYERS
from ggt.shown import Shown
from ggt.text.catalogue import LANGUAGES, _, using
from ggt.text.names import DEFAULT_PLAYERS, rulings_of, short
from ggt.text.narration import listed
from ggt.text.rulebook import Rule
from ggt.text.spelling import card, read_face
from ggt.text.topics import Printed, Topic, printed_topics, terms, topics, words_of

LONGEST_QUESTION = 300
#: How many rules are ranked, and how many of those are shown in full.
RANKED, IN_FULL = 10, 3
MOST_PROOFS = 3
#: An oddity is shown if it is ranked among so many.
NEAR_ODDITY = 2
#: Topics that need a teen, and those that need a face-up monster.
_TEEN_FOR = {"sacrifice": "Murray", "bluff": "Susan"}
_NEED_A_MONSTER = {"terror", "capture", "mask", "monster"}


@dataclass(frozen=True, repr=False)
class Finding(Shown):
    """What the search found. With no `answer`, no rule seems to settle the question."""

    #: The rules, the likeliest first, each as the table reads it.
    ranked: tuple[Rule, ...] = ()
    #: Those that answer: the first, and any ruling that could be switched to change it.
    rules: tuple[Rule, ...] = ()
    #: A worked example of the answer.
    case: Scenario | None = None
    #: What the engine finds between the things that were named.
    proofs: tuple[Proof, ...] = ()
    things: tuple[Topic, ...] = ()
    unknown: tuple[str, ...] = ()
    respelled: tuple[tuple[str, str], ...] = ()
    rulings: Rulings = field(default_factory=Rulings)
    #: A strange but legal case that the question comes near to, and whether it is the answer.
    oddity: Scenario | None = None
    oddity_leads: bool = False
    #: The rules that the answer states, in order, of which so many at first are `equals`.
    leading: tuple[Rule, ...] = ()
    equals: int = 1

    @property
    def answer(self) -> str | None:
        """The likeliest rule, in the reader's language."""
        return self.rules[0].text if self.rules else None

    @property
    def printed(self) -> tuple[Rule, ...]:
        """What is printed on the things of your box that were named, and what ggt makes of it."""
        return tuple(rule for thing in self._of_the_box for rule in thing.statements())

    @property
    def _of_the_box(self) -> list[Printed]:
        return [thing for thing in self.things if isinstance(thing, Printed)]

    @property
    def related(self) -> tuple[Rule, ...]:
        """The likely rules that it does not state, if the question is about the game."""
        shown = self.ranked[: IN_FULL + len(self.leading)] if self.rules or self.things else ()
        return tuple(rule for rule in shown if rule not in self.leading)[:IN_FULL]

    def cautions(self) -> list[str]:
        """What the reader must know about the limits of this finding."""
        doubt = Rule("mesa.ambiguity").source
        told = []
        if self.unknown:
            text = _(
                "The search does not know {words}, so it gives no exact answer. Try other words. "
                "If you mean a card, the manual does not describe it: do what the printed card "
                "says, and let the Investigator settle any doubt ({page})."
            )
            told.append(text.format(words=listed(map(short, self.unknown)), page=doubt))
        elif self.answer is None and not self.proofs:
            text = _(
                "The search found no exact answer. Where the rules leave a doubt about order "
                "or targets, the Investigator decides ({page})."
            )
            told.append(text.format(page=doubt))
        if by_hand := [thing.name for thing in self._of_the_box if thing.by_hand]:
            text = _(
                "ggt does not understand the words of {names}, so it cannot say what comes of "
                "them. Do what is printed, and let the Investigator settle any doubt ({page})."
            )
            told.append(text.format(names=listed(by_hand), page=doubt))
        of_the_manual = (thing for thing in self.things if not isinstance(thing, Printed))
        for name in (name for thing in of_the_manual for name in thing.hand):
            if card(name).sides[0].source == "named":
                text = _(
                    "The manual names the card {card} but does not describe it. The printed card "
                    "comes before our reading, and the Investigator settles any doubt ({page})."
                )
                told.append(text.format(card=name, page=doubt))
        return told

    def __repr__(self) -> str:
        rules = (f"{rule.title}: {rule}" for rule in (*self.printed, *self.leading))
        odd = [_(self.oddity.answer)] if self.oddity and self.oddity_leads else []
        return "\n".join([*odd, *rules, *(proof.title for proof in self.proofs), *self.cautions()])


def find(
    question: str, rulings: Mapping[str, str] | None = None, *, deck: DeckSource = None
) -> Finding:
    """Find the rule that settles a question, in English or Portuguese, slang and typos allowed.

    Args:
        question: Up to 300 characters.
        rulings: The switches to read differently. Left out, they are your house rules.
        deck: The box whose printed names it knows. Left out, it is the one that you chose.
    """
    if not isinstance(question, str) or len(question) > LONGEST_QUESTION:
        message = _("A question is text of at most {most} characters.")
        raise InputError(message.format(most=LONGEST_QUESTION))
    box = my_box() if deck is None else box_of(deck)
    chosen = rulings_of(house_rules() if rulings is None else rulings)
    return _in_box(read_question(question, printed_topics(box)), chosen, box)


def find_things(things: Sequence[Topic], rulings: Rulings, box: Box) -> Finding:
    """What is known about things that were picked from a list."""
    picked = {topic.key: topic for topic in things}.values()
    own = tuple(printed for printed in picked if isinstance(printed, Printed))
    named = dict.fromkeys(
        topic.like[0] if isinstance(topic, Printed) else topic for topic in picked
    )
    words = (word for topic in picked for word in words_of(topic.words.split(",")[0]))
    question = Question(
        tuple(words), tuple(named), printed=own, general=len(picked) == len(own) == 1, picked=True
    )
    return _in_box(question, rulings, box)


def finding_of(rule: Rule, rulings: Rulings) -> Finding:
    """One rule as the answer."""
    rules = _in_force([rule], rulings)
    return Finding(rules, rules, _example(rules, rulings, ()), rulings=rulings, leading=rules)


def _in_box(question: Question, rulings: Rulings, box: Box) -> Finding:
    """The finding by the manual, corrected for a box's printed things and its numbers."""
    found, own = _by_the_manual(question, rulings), question.printed
    meant = {topic for printed in own for topic in printed.like}
    # The examples know no teen with an ability of its own, so its rule leads unless more is named.
    alone = all(topic.group == "themes" or topic in meant for topic in found.things)
    leading = [
        printed.rule
        for printed in own
        if question.general or (alone and printed.rule.name == "teen.own")
    ]
    leading = [Rule("card.by_hand") for printed in own if printed.by_hand][:1] or leading
    rules = _in_force(leading, rulings) if leading and not question.unknown else found.rules
    # The probes play cards, and an ability is no card.
    innate = [printed.rule for printed in own if printed.character and printed.character.side]

    def numbered(*rules: Rule) -> tuple[Rule, ...]:
        return tuple(rule.under(rulings, box.numbers) for rule in dict.fromkeys(rules))

    return replace(
        found,
        ranked=numbered(*rules[:1], *found.ranked),
        rules=numbered(*rules, *(innate if rules else ())),
        leading=numbered(*(rules if leading else found.leading), *(innate if rules else ())),
        equals=1 if leading else found.equals,
        case=found.case if rules == found.rules else _example(rules, rulings, question.words),
        proofs=() if leading or innate else found.proofs,
        things=(*own, *(topic for topic in found.things if topic not in meant)),
    )


def _by_the_manual(question: Question, rulings: Rulings) -> Finding:
    scores, named = ranker().rank(question.words), question.topics
    labels = list(scores)
    used = [word for word in question.words if word in ranker().words and not word.isdigit()]
    understood = named or terms(used)
    answered = bool(understood) and labels[0] != NONE and not question.unknown
    oddities = {case.id: case for case in cases_with(ODDITY, rulings) if answered}
    oddity = next(filter(None, map(oddities.get, labels[:NEAR_ODDITY])), None)
    leads = labels[0] in oddities and not question.bare
    behind = {oddity.rules[0]: 0.0} if oddity and leads else {}
    for label, score in scores.items():
        if "." in label and understood and in_play(Rule(label), question):
            behind.setdefault(Rule(label), score)
    names = [rule.name for rule in behind]
    between = _between(question, names[:IN_FULL], rulings) if answered or question.bare else []
    stated, equals = answer(question, behind) if behind else ([], 1)
    if question.bare and named:
        stated, equals = _of_names(named, between), 1
        answered = bool(stated)
    ranked = [rule.under(rulings) for rule in dict.fromkeys([*stated[:1], *behind])][:RANKED]
    rules = _in_force(ranked[: 2 * IN_FULL], rulings, question) if answered else ()
    # A house rule that changes the first comes before it, and the other switches come last.
    before = rules[: rules.index(stated[0])] if rules else ()
    leading = dict.fromkeys([*before, *(rule.under(rulings) for rule in stated), *rules])
    return Finding(
        tuple(dict.fromkeys([*rules[:1], *ranked])),
        rules,
        _example(rules, rulings, question.words),
        tuple(between[:MOST_PROOFS]),
        named,
        question.unknown,
        question.respelled,
        rulings,
        oddity,
        leads,
        tuple(leading) if answered else (),
        1 if before else equals,
    )


def _of_names(named: Sequence[Topic], between: Sequence[Proof]) -> list[Rule]:
    """Names alone ask for any rule between those things, and for each one's own."""
    linking = [Rule(name) for proof in between[:1] if (name := proof.rule or proof.ruling)]
    return list(dict.fromkeys([*linking, *(topic.rule for topic in named[:IN_FULL])]))


def _in_force(
    likeliest: Sequence[Rule], rulings: Rulings, question: Question = NOTHING
) -> tuple[Rule, ...]:
    """The first rule, with the switches that can change it. A house rule that does so leads."""
    rule = likeliest[0].under(rulings)
    before: list[Rule] = []
    after: list[Rule] = []
    for switch in READINGS:
        ruling = Rule(f"ruling.{switch}").under(rulings)
        if not in_play(ruling, question):
            continue
        if (ruling.reading or ruling in likeliest) and sway(switch, rule):
            leads = ruling.reading and (governs(switch, rule) or ruling in likeliest[:IN_FULL])
            (before if leads else after).append(ruling)
        elif governs(switch, rule):
            after.append(ruling)
    return (*before, rule, *after)


def _example(rules: Sequence[Rule], rulings: Rulings, words: Sequence[str]) -> Scenario | None:
    """The case of the leading rule that has most in common with the question."""
    if not rules:
        return None
    asked, own = terms(words), cases_of(rules[:1], rulings)
    named = {topic.term for topic in topics().values()}

    def likeness(case: Scenario) -> tuple[int, bool, float]:
        told = _terms_in(case, "question")
        return len(asked & told & named), case in own, len(asked & told) / (len(told) or 1)

    citing = (case for case in cases_with(rules[0], rulings) if ODDITY not in case.tags)
    return max([*own, *citing], key=likeness, default=None)


def _terms_in(source: Rule | Scenario, part: str) -> set[str]:
    """The terms of one of the texts of a rule or a case, in every language."""
    found: set[str] = set()
    for code in LANGUAGES:
        with using(code):
            found |= terms(words_of(_(getattr(source, part))))
    return found


def _between(question: Question, likeliest: list[str], rulings: Rulings) -> list[Proof]:
    """What the engine finds between two things.

    A sentence names things in passing too. So unless it names just two, it gets only the edges
    that rest on one of the likeliest rules. That a thing stops nothing is said only of a defence.
    """
    named: list[Topic] = []
    for topic in sorted(question.topics, key=lambda topic: topic.common):
        if topic.nodes and not any(set(topic.nodes) & set(other.nodes) for other in named):
            named.append(topic)
    pairs = list(combinations(named, 2))
    if not pairs:
        return []
    about = tuple(sorted({node for topic in named[1:] for node in topic.nodes}))
    found = interactions(box_of(None), rulings, about)
    keys = dict.fromkeys(key for a, b in pairs for key in found.between(a.nodes, b.nodes))
    edges = [key for key in keys if key in found.edges and (question.bare or key[1] != CAUSES)]
    proofs = [found.statement(*key) for key in edges]
    pointed = [proof for proof in proofs if proof.rule in likeliest or proof.ruling in likeliest]
    just_two = len(pairs) == 1 and (question.bare or not any(topic.common for topic in named))
    if pointed or not just_two:
        return pointed
    tried = [key for key in keys if key in found.trials]
    tried = [key for key in tried if question.picked or _stops()[key[0]] > 1]
    tried.sort(key=lambda key: -_stops()[key[0]])
    return proofs or [found.statement(*key) for key in tried[:1]]


@cache
def _stops() -> Counter[str]:
    """How many things each node stops."""
    edges = interactions(box_of(None), Rulings()).edges
    return Counter(source for source, kind, _target in edges if kind not in (CAUSES, WEAKENS))


def position_with(named: Sequence[Topic], box: Box = MANUAL) -> dict[str, Any]:
    """A scenario's table with these things in it, for the editor to start from.

    The first player holds the cards, the others the teens, and the last the monster.
    """
    keys = [topic.title if topic.title in box.cast else topic.key for topic in named]
    monsters = [key for key in keys if key in box.monsters][:2]
    double = "double" in keys or len(monsters) > 1
    if not monsters and _NEED_A_MONSTER.intersection(keys):
        monsters = [BLANK_MONSTER]
    hand = [card for thing in named for card in thing.hand]
    mesa = [card for thing in named for card in thing.mesa]
    victims = [read_face(card, box.teens).side.named_teen for card in mesa]
    wanted = [*victims, *(_TEEN_FOR.get(key, key) for key in keys)]
    teens = [teen for teen in dict.fromkeys(wanted) if teen in box.teens]

    players = DEFAULT_PLAYERS[: DOUBLE_PLAYERS if double else 4]
    seats: dict[str, dict[str, Any]] = {name: {"characters": []} for name in players}
    for name, teen in zip([*players[1:], players[0]], teens, strict=False):
        seats[name]["characters"].append(teen)
    for name, monster in zip(reversed(players), monsters, strict=False):
        teen = next(iter(seats[name]["characters"]), BLANK_TEEN)
        seats[name]["characters"] = [teen, f"{monster} revealed"]
    if "vest" in keys:
        seats[players[1]]["characters"] = [f"{next(iter(teens), BLANK_TEEN)} vest"]
    if "mask" in keys:
        hand = [card for card in hand if card not in ("Máscara", "red")] + ["red"] * 3
        seats[players[-1]]["hand"] = ["Máscara", "Blank"]
    if hand:
        seats[players[0]]["hand"] = [*hand, "Blank"][: box.numbers.hand_limit]

    position: dict[str, Any] = {"players": list(players), "double": double, "seats": seats}
    if mesa:
        position["mesa"] = mesa
    if mesa and not hand:
        position["phase"] = "mesa"
    if "terror" in keys:
        position["terror"] = {"prey": players[1]}
    return position
