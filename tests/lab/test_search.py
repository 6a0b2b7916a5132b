import re
import tomllib
from itertools import combinations
from pathlib import Path
from statistics import median

import pytest

import ggt
from ggt.formats.preferences import save_house_rules
from ggt.game.casebook import ODDITY, by_subject
from ggt.lab import question as ranking
from ggt.lab.finding import find, find_things, position_with
from ggt.lab.question import NONE, example_questions, ranker, read_question
from ggt.rules import MANUAL
from ggt.rules.box import READINGS, Rulings
from ggt.text.catalogue import LANGUAGES, using
from ggt.text.topics import topics

TUNING = tomllib.loads(Path(__file__).with_name("tuning.toml").read_text("utf-8"))["questions"]
DISPUTES = {
    "Can Victor steal from Leon?": "teen.resist",
    "O Victor pode roubar do Leon?": "teen.resist",
    "What happens if I put Lanterna on the Mesa?": "mesa.wrong_type",
    "is Noriko immune to Lanterna?": "monster.noriko",
    "can I say I'm Susan if Susan is already dead?": "bluff.revealed",
    "hedge man got revealed, does he dump his own hand too": "monster.homem_das_sebes",
    "do we get two terrors with two monsters": "ruling.double_terror",
    "can i play a quick card when its not my turn": "card.quick",
    "o monstro acabou de virar e tenho 3 pistas verdes, ja posso capturar?": "terror.no_capture",
    "posso usar a abilidade de um personagem morto?": "death.no_ability",
    "da pra travar o monstro no terror?": "terror.no_paralysis",
    "can we zorkle capture the monster during Terror": "terror.no_capture",
    "o Godofredo jogou lanterna na mesa": "mesa.wrong_type",
}


def names(rules):
    return [rule.name for rule in rules]


def page(finding):
    return finding._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(("question", "rule"), DISPUTES.items())
def test_the_settling_rule_leads_in_either_language(question, rule):
    for code in LANGUAGES:
        with using(code):
            found = find(question)
            assert (found.ranked[0].name, found.answer) == (rule, ggt.rule(rule).text)
            assert not re.search(r">(Yes|No|Sim|Não)[.,]", page(found))


def test_most_questions_as_players_speak_get_their_rule_first():
    asked = [(read_question(it["asked"]), it["rules"]) for it in TUNING if it["rules"]]
    ranked = [([*ranker().rank(it.words)], right) for it, right in asked if not it.unknown]
    assert sum(labels[0] in right for labels, right in ranked) / len(asked) > 0.9
    assert sum(bool({*labels[:3]} & {*right}) for labels, right in ranked) / len(asked) > 0.97


def test_an_unknown_card_or_another_subject_gets_no_answer():
    asked = [it["asked"] for it in TUNING if not it["rules"]]
    assert [question for question in asked if find(question).answer] == []


def test_every_rule_has_example_questions_and_none_is_for_a_rule_that_is_gone():
    labels = [label for label, _text in example_questions() if not label.startswith("referee.")]
    oddities = {case.id for case in by_subject()[ODDITY]}
    answers = (name for name in names(ggt.rulebook()) if not name.startswith("referee."))
    assert set(labels) == {NONE, *answers, *oddities}
    assert [it for it in set(labels) - oddities if labels.count(it) < 15] == ["move.unclear"]


@pytest.mark.parametrize("name", ["Gárgula", "GARGULA", "gargla", "garglua", "the gargoyle"])
def test_a_name_alone_gives_its_rule_however_it_is_spelled(name):
    finding = find(name)
    assert names(finding.rules) == ["monster.gargula"]
    assert "Gárgula" in finding.case.tags


@pytest.mark.parametrize(
    "question",
    [
        "what does the Chainsaw card do?",
        "can the mirror card stop a bomb",
        "a carta Fuga anula a captura?",
        "o Espelho bloqueia lanterna?",
        "motosserra",
    ],
)
def test_a_card_that_the_manual_lacks_is_left_to_its_printed_words(question):
    finding = find(question)
    assert finding.answer is None
    assert "printed card" in repr(finding)
    assert "p. 11" in repr(finding)


def test_rules_are_ranked_even_with_no_answer():
    finding = find("can the mirror card stop a bomb")
    assert "bomb.kit" in names(finding.related)


def test_a_rule_is_shown_by_a_case_with_the_things_that_were_asked_about():
    assert {"vest", "threaten"} <= set(find("o colete segura a ameaca?").case.tags)


def test_a_card_that_the_manual_only_names_is_said_to_be_so():
    finding = find("troca")
    assert "our ruling" in repr(finding)
    assert "names the card Troca but does not describe it" in repr(finding)


@pytest.mark.parametrize(
    ("question", "said", "ruling"),
    [
        ("Can Victor steal from Leon?", "Leon/Lilo is immune to Victor/Violet.", None),
        ("Noriko and Lanterna", "Noriko is immune to Lanterna, with the monster face up.", None),
        ("Terror and Lanterna", "Terror blocks Lanterna, when it is aimed at the monster.", None),
        ("does the vest stop Ameaça?", "Tried, no effect: Ameaça works the same", None),
        ("can Victor steal from Noriko?", "Tried, no effect: Victor", "monster.noriko_details"),
    ],
)
def test_two_things_are_put_to_the_engine(question, said, ruling):
    proof = find(question).proofs[0]
    assert (proof.title[: len(said)], proof.ruling) == (said, ruling)
    assert ggt.scenario(proof.witness).title == proof.title


def test_two_things_that_do_nothing_to_each_other_get_their_own_rules():
    finding = find_things([topics()["Sorveteiro"], topics()["defuse"]], Rulings(), MANUAL)
    assert names(finding.leading) == ["monster.sorveteiro", "bomb.kit"]
    assert "no exact answer" not in repr(finding)


@pytest.mark.parametrize(
    "question", ["how long can the last survivor last?", "only one player is left, who wins"]
)
def test_an_answer_follows_the_saved_house_rule_and_names_it(question):
    assert "ruling.last_survivor" in names(find(question).rules)
    save_house_rules({"last_survivor": "one_round"})
    found = find(question)
    assert found.answer == ggt.rule("ruling.last_survivor").readings["one_round"].text
    assert found.ranked[0].source == "house rule"
    assert "two more" not in page(found)
    assert find(question, rulings={}).ranked[0].source != "house rule"


def test_the_engine_and_the_example_follow_a_house_rule_too():
    found = find("does the vest stop Ameaça?", {"vest_stops": "all"})
    assert [proof.title for proof in found.proofs] == ["Vest blocks Ameaça."]
    assert found.case.fields.values["rulings"] == {"vest_stops": "all"}


def test_a_house_rule_that_is_beside_the_point_does_not_lead():
    every = {switch: readings[-1] for switch, readings in READINGS.items()}
    for question in ("can the monster die?", "how many cards do I start with?", "hand limit"):
        assert find(question, every).answer == find(question).answer


def test_any_two_things_can_be_put_on_a_table():
    for pair in combinations(topics().values(), 2):
        game = ggt.scenario(position_with(pair))
        cast = {it.name for player in game.view().players for it in player.characters}
        assert {it.key for it in pair if it.key[0].isupper()} <= cast


@pytest.mark.parametrize("question", ["", "?!", "what is it", "<script>", "💀", "1 2 3"])
def test_a_question_about_nothing_gets_no_answer(question):
    finding = find(question)
    assert finding.answer is None
    assert "<script>" not in page(finding)


def test_a_question_past_the_limit_is_refused():
    with pytest.raises(ggt.InputError, match="at most 300"):
        find("vest " * 100)


def test_things_named_only_in_words_that_no_example_has_are_still_ranked():
    assert find("lanternaaa").ranked[0].name == "card.lanterna"
    assert find("lanternaaa desarmezz").ranked


def test_what_was_learnt_ahead_ranks_the_same_without_the_examples(tmp_path, monkeypatch):
    few = list(example_questions())[::20]
    monkeypatch.setattr(ranking, "example_questions", lambda: few)
    monkeypatch.setattr(ranking, "LEARNT", tmp_path / "learnt.json")
    afresh = ranker.__wrapped__()
    ranking.LEARNT.write_text(ranking.learnt_text(), encoding="utf-8")
    monkeypatch.delattr(ranking, "example_questions")
    ahead = ranker.__wrapped__()
    for words in (["vest", "bomb"], ["o", "monstro", "morre"]):
        assert ahead.rank(words) == afresh.rank(words) != afresh.rank([])


ROUGH = {
    "tomei lanterna, tenho que botar carta na mesa?": "lantern.skip",
    "I said I was Sam, he played accusation and I showed Kurt. do I die?": "card.acusacao",
    "we flipped the monster this round, can I throw my 3 greens at him now?": "terror.no_capture",
    "the broken card that revives everyone, but nobody is dead yet. do his teens still die?": (
        "card.broken"
    ),
    "I offered a trade and she said no, then I drew and used Sam. did I cheat?": (
        "negotiate.refusal"
    ),
    "can I use Susan's ability twice": "turn.actions",
    "threat vs accusation": "card.ameaca",
    "o mostro pd morre?": "monster.immortal",
    "wat dose gargoil do": "monster.gargula",
    "a Ju pode me acusar?": "bluff.challenge",
    "morri e agora": "death.no_ability",
    "é minha vez, faço o que": "turn.actions",
    "I have 3 blue clues now what": "capture.free",
    "wat does no rico do": "monster.noriko",
    "pack al steals how many crds": "monster.pacal",
    "wats the venus ian do on his go": "monster.venusiano",
    "oq faz o homem das cebes qnd vira": "monster.homem_das_sebes",
    "can i blof": "bluff.claim",
    "tô travado, a Bruna disse que eu preciso pôr carta na mesa": "lantern.skip",
}


@pytest.mark.parametrize(("question", "rule"), ROUGH.items())
def test_a_rough_question_leads_with_what_settles_it(question, rule):
    """Most of these are among the examples too, so this guards them and measures nothing."""
    found = find(question)
    assert rule in names(found.leading[: found.equals])
    assert "Tried, no effect" not in page(found) and not found.unknown


def test_an_answer_gives_the_next_steps_and_deals_with_all_that_is_named():
    assert "turn.place" in names(find("é minha vez, faço o que").leading)
    assert "teen.paralyse" not in names(find("morri e agora").leading)
    assert names(find("threat vs accusation").leading)[:2] == ["card.ameaca", "card.acusacao"]
    told = " ".join(rule.text for rule in find("can Pacal steal the mask from Dora?").leading)
    assert all(name in told for name in ("Pacal", "Máscara", "Dora"))


def test_answers_are_short_and_leave_the_double_mode_out_unless_asked():
    answers = {it["asked"]: find(it["asked"]).leading for it in TUNING[::3] if it["rules"]}
    assert median(sum(len(it.text.split()) for it in rules) for rules in answers.values()) <= 90
    assert "ruling.double_terror" not in names(find("how long does terror last").leading)
