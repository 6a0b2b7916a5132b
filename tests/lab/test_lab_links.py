"""Links to a search, a page, a case and a position. A second `Lab` is a reload."""

import re
import zlib
from base64 import b32encode

import pytest

import ggt
from ggt.formats import store
from ggt.formats.links import LARGEST, LONGEST, Kind, Link, fragment_of, read_link
from ggt.formats.preferences import save_house_rules
from ggt.game.casebook import casebook
from ggt.lab.bench import FIRST_POSITION, Lab
from ggt.text.topics import topics
from ggt.ui.screen import Screen
from tests.lab.test_lab import ASK, ODD_NAME, press, upload
from tests.lab.test_lab_memory import RESCUERS, reading
from tests.pages import keys, message, page, requests, text, use

ADDRESS = "https://example.org/ggt/10-lab.html"
VESTED = RESCUERS.replace("Leon", "Leon vest")
DIFFER = "which differ from yours"

#: Links as format 1 wrote them. People keep these in their chats, so they never change.
PAGE = "1/page/rei-de-amarelo/32d7"
CASE = "1/case/five-player-clues/fmvm3somjmxvnmcvvcxokaqa/d709"
SEARCH = (
    "1/search/fmwe2ljozhgm6u5qkvipev2iz3huslkjkuueqlckkrefi4gmjvgtzpb42fpitk5igqttgl55lcxqzkbyx"
    "24cjp5adcsd4mjhi6eqwaa/4241"
)
POSITION = (
    "1/position/vwjlctqdgegin5z4qwk3sktcmbska5ade3mkuezshhjywsetkoocwigexpyc5payw3nq4ceeibrdso4"
    "o7x63m43dyjt2udfhwdzgogp5bt6cfgrzy5mnilvhdz66p2uumjppg7cl3rxehwporl6gr5o62uzokxqcy4xgmtmjn"
    "nwkk2ugklotqietty3mi4wuv5es4co3aalvg3jgkxyrctxabbxcrul5zesluckfj5kaegonxjysyzj4c6ziixrabrm"
    "ddngddad5ujmvbtnix33ggcqlln7srocptqog7twhj4f2y7fpzx3bdni5m5ftp4r6ukx7dguxx6ajxeuzsjpynnvmb"
    "wq3igeofwvkx66mmdfyjq25atsklrleqty4nk6kgxwfljwgs737kxbbbe75jmvncon3kpzdkpjvqt3tpsbfg3zo4ay"
    "/110b"
)


@pytest.fixture(autouse=True)
def on_the_site(monkeypatch):
    monkeypatch.setattr(Screen, "address", ADDRESS)


def copied(part, what):
    address = page(part).select_one(f'input[aria-label="Copy a link to this {what}"]')["value"]
    assert re.fullmatch(f"{ADDRESS}#[a-z0-9/-]+[a-z0-9]", address)
    return address.partition("#")[2]


def opened(fragment):
    lab = Lab()
    lab.scrolled = []
    for part in (lab.search, lab.editor, lab.readings, lab.house_rules):
        part.host = lambda sent, part=part: "scroll" in sent and lab.scrolled.append(part)
        part.open_link(fragment)
    return lab


def position_link(written, *pressed, rulings=()):
    with store.in_memory():
        save_house_rules(dict(rulings))
        editor = Lab().editor
        upload(editor, "mine.toml", written.encode())
        press(editor, *pressed, "File")
        return copied(editor, "position"), editor.game


def forged(kind, packed):
    body = f"1/{kind}/{b32encode(packed).decode().rstrip('=').lower()}"
    return f"{body}/{zlib.crc32(body.encode()):08x}"[:-4]


def test_the_sample_links_of_format_1_open():
    assert opened(PAGE).search.reader.opened.topic.key == "Rei de Amarelo"
    assert opened(CASE).search.reader.replay.case.id == "five-player-clues"
    search = opened(SEARCH).search
    assert search.question == "O colete para a Ameaça?"
    assert search.finding.rulings.changed() == {"vest_stops": "all"}
    game = opened(POSITION).editor.game
    assert game.rulings["vest_covers"] == "player" and game.title == "Sexta à noite"
    assert [face.side.title for face in game.view().mesa] == ["", "Mochila"]
    assert [it.name for it in game.view().players[0].characters] == ["Kurt", "Leon"]


def test_nothing_is_offered_where_there_is_no_address(monkeypatch):
    monkeypatch.setattr(Screen, "address", "")
    lab = Lab()
    use(lab.search, ASK, "does the vest stop ameaca")
    press(lab.search, "Replay")
    press(lab.editor, "File")
    assert "Copy a link" not in text(lab.editor) and "Copy a link" not in text(lab.search)


def test_a_search_a_case_and_a_page_open_as_they_were_in_the_other_language():
    sender = ggt.lab.search_box().screen
    use(sender, ASK, f"does the vest stop ameaca? {ODD_NAME}")
    answer = copied(sender, "answer")
    press(sender, "Replay")
    case, shown = copied(sender, "case"), sender.reader.replay.case
    assert "forward" in keys(sender) and "Change this case" not in keys(sender)
    press(sender, "The vest")
    vest = copied(sender, "page")
    ggt.set_language("pt")
    lab = opened(answer)
    assert lab.search.finding.ranked == sender.finding.ranked and lab.scrolled == [lab.search]
    assert page(lab.search).select_one("form input")["value"].endswith(ODD_NAME)
    assert opened(case).search.reader.replay.case == shown
    for part in (Lab().search, ggt.lab.reference().screen):
        part.open_link(vest)
        assert ggt.rule("vest.blocks").text in text(part)


def test_picked_things_and_a_followed_rule_are_searches_too():
    sender = Lab().search
    use(sender, "This", "sorveteiro")
    use(sender, "against this", "defuse")
    assert opened(copied(sender, "answer")).search.finding == sender.finding
    sender.open(ggt.rule("teen.resist"))
    assert opened(copied(sender, "answer")).search.finding == sender.finding


def test_every_page_and_case_has_a_name_that_fits_in_a_link():
    names = [it.slug for it in topics().values()], [it.id for it in casebook()]
    for kind, each in zip((Kind.PAGE, Kind.CASE), names, strict=True):
        assert len(set(each)) == len(each)
        assert all(read_link(fragment_of(Link(kind, it))) == (kind, it, {}) for it in each)


def test_a_position_opens_at_the_step_that_the_sender_saw():
    fragment, game = position_link(RESCUERS, "Play on", "mesa")
    lab = opened(fragment + ").")
    assert lab.editor.table and lab.editor.game == game and lab.scrolled == [lab.editor]


def test_a_link_loses_neither_the_readers_position_nor_what_they_do_next():
    press(Lab().editor, "Later round")
    fragment, game = position_link(RESCUERS)
    press(opened(fragment).editor, "Later round", "Later round")
    editor = opened(fragment).editor
    assert editor.game == game and Lab().editor.game.round == 2
    press(editor, "Switch to it")
    assert editor.game.round == 3
    press(editor, "First position")
    assert editor.game == game
    assert {"forget_link": True} in requests(editor, "Back to my own position")
    assert editor.game == Lab().editor.game and editor.game.round == 2


@pytest.mark.parametrize(("theirs", "mine"), [("player", "character"), ("character", "player")])
def test_the_senders_rulings_hold_until_the_reader_drops_them(theirs, mine):
    fragment, _game = position_link(VESTED, rulings={"vest_covers": theirs})
    save_house_rules({"vest_covers": mine})
    press(opened(fragment).editor, "Later round")
    lab = opened(fragment)
    assert DIFFER in text(lab.editor) and reading("vest_covers", theirs) in text(lab.editor)
    assert lab.odds.odds.chance(dies="Kurt") == (theirs == "character")
    press(lab.editor, "Use my rulings")
    assert lab.editor.game.rulings["vest_covers"] == mine


def test_an_answer_is_by_the_senders_rulings_and_the_next_by_the_readers():
    sender = Lab().search
    use(sender, ASK, "does the vest stop ameaca")
    fragment = copied(sender, "answer")
    assert DIFFER not in text(opened(fragment).search)
    save_house_rules({"vest_stops": "all"})
    search = opened(fragment).search
    assert DIFFER in text(search) and not search.finding.rulings.changed()
    use(search, ASK, "can the monster die")
    assert DIFFER not in text(search) and search.finding.rulings.vest_stops == "all"


@pytest.mark.parametrize("anchor", ["", "Find-it", "1.-Start", "10", "a/b"])
def test_a_headings_anchor_is_ignored(anchor):
    assert not opened(anchor).scrolled


def test_a_link_that_is_cut_anywhere_is_known_to_be():
    for fragment in (position_link(RESCUERS)[0], fragment_of(Link(Kind.PAGE, "revive-all"))):
        for length in range(2, len(fragment)):
            with pytest.raises(ggt.InputError, match="cut short"):
                read_link(fragment[:length])


def position(**data):
    return fragment_of(Link(Kind.POSITION, data=data))


BAD = {
    "cut short": ["1/posi", "1/position/abc", "1/page/<b>vest</b>/0000", forged("search", b"\xff")],
    "later version": ["3/position/abc", "3/new"],
    "too large": [
        "1/search/" + "a" * LONGEST,
        forged("position", zlib.compress(b" " * 50 * LARGEST, wbits=-15)),
    ],
    "no page": [fragment_of(Link(Kind.PAGE, "chainsaw"))],
    "no case": [fragment_of(Link(Kind.CASE, "deck-csv"))],
    "at most 300": [fragment_of(Link(Kind.SEARCH, data={"question": "a" * 301}))],
    "Unknown key": [position(file="house-rules.toml")],
    "<img": [position(turn="<img src=x>")],
    "impossible": [position(seats={"Ana": {"characters": ["Kurt", "Kurt"]}})],
    "events": [position(moves=[f"until round {n}" for n in range(2, 900)], pile_size=1000)],
}


@pytest.mark.parametrize(
    ("told", "fragment"), [(k, it) for k, v in BAD.items() for it in v], ids=lambda it: it[:16]
)
def test_a_bad_link_gets_one_plain_message_and_changes_nothing(told, fragment):
    lab = opened(fragment)
    (part,) = lab.scrolled
    assert told in message(part) and not page(part).select(".message *")
    assert lab.editor.game == ggt.scenario(FIRST_POSITION) and not lab.search.finding


def test_a_position_too_large_for_a_link_says_so():
    editor = Lab(ggt.scenario(title="x" * LARGEST)).editor
    press(editor, "File")
    assert "too large for a link" in text(editor)


def test_a_tree_travels_in_a_link_of_format_2():
    fragment, game = position_link(RESCUERS, "Play on", "mesa", "pass", "back", "claim Murray")
    received = opened(fragment).editor.game
    assert fragment.startswith("2/") and received == game and received.scripts == game.scripts
    assert position_link(RESCUERS, "Play on", "mesa")[0].startswith("1/")
