"""Put the question behind each oddity of the casebook to `ggt.discover`, and print its finds.

python tools/find_oddities.py [ID ...]
"""

import sys

import ggt
from ggt.formats.positions import scenario_of, scenario_text
from ggt.game.lines import script_of


def _told(game, kind):
    return [event for event in game.log if event.kind == kind]


def _happens(*events):
    return {"happens": events}


def _dies_twice(game):
    names = [(event.who, event.name) for event in _told(game, "died")]
    return _told(game, "revived") and len(set(names)) < len(names)


def _aims_when_out(game):
    return game.decision == "aim" and game.to_move in game.state.out


def _wins_paralysed(game):
    return game.winner == "teens" and game.state.lanterns[game.state.turn.seat] == "lit"


def _must_paralyse_own_player(game):
    deaths = [event.who.seat for event in _told(game, "died") if event.name == "Dora"]
    own = [
        e for e in _told(game, "paralysed") if e.who.seat in deaths and e.rule != "card.lanterna"
    ]
    return own and all(str(move) != f"choose {own[0].who}" for move in game.history())


def _noriko_paralysed(game):
    noriko = [seat for seat, name in game.start.unmasked.items() if name == "Noriko"]
    return any(event.who.seat in noriko for event in _told(game, "paralysed"))


def _skips_in_terror(game):
    monsters = {clock.monster for clock in game.state.terrors}
    skipped = [event.who.seat for event in game.latest.events if event.kind == "skipped"]
    return _told(game, "unmasked") and monsters.intersection(skipped)


def _vest_on_the_monster(game):
    return any(game.state.at(event.who).monster for event in _told(game, "vest_saved"))


def _pneu_slips_away(game):
    pneu = game.state.find("O Pneu")
    if not (pneu and _told(game, "sacrificed") and game.resting):
        return False
    could = any(move.verb == "capture" for move in game.beginning().moves())
    return could and game.why_not(f"capture {pneu.player}") == ggt.rule("monster.o_pneu")


#: Each oddity's id, with its goal and the time for it.
QUESTIONS = {
    "odd-constance-same-round": (_happens("unmasked Lady Constance", "won teens"), "round"),
    "odd-florentino-same-round": (_happens("unmasked Florentino", "won teens"), "round"),
    "odd-terror-without-a-card": (_happens("placed_nothing", "terror_ended terror.clock_edges"), 1),
    "odd-accuse-and-lose": (
        _happens("played Ana", "unmasked Rei de Amarelo", "used", "won monsters") | {"turn": "Ana"},
        "turn",
    ),
    "odd-out-on-own-turn": (_happens("claimed Ana", "died card.ameaca", "out Ana"), "turn"),
    "odd-dies-twice": (_dies_twice, "round"),
    "odd-back-to-win": (_happens("back Bia", "captured Bia"), "round"),
    "odd-out-and-aiming": (_aims_when_out, "round"),
    "odd-wins-paralysed": (_wins_paralysed, "turn"),
    "odd-dora-hits-her-own": (_must_paralyse_own_player, "round"),
    "odd-noriko-paralysed": (_noriko_paralysed, "round"),
    "odd-skips-in-terror": (_skips_in_terror, "round"),
    "odd-bluff-outlives-the-reveal": (_happens("unmasked Ana", "claim_stood Ana"), "turn"),
    "odd-vest-on-the-monster": (_vest_on_the_monster, "round"),
    "odd-pneu-slips-away": (_pneu_slips_away, "turn"),
    "odd-two-murrays": (
        _happens("claimed Murray", "sacrificed", "claimed Murray", "sacrificed"),
        1,
    ),
    "odd-borrowed-time": (_happens("revived", "died revive.temporary", "won end.all_dead"), 2),
    "odd-the-monsters-clues": (_happens("took ruling.troca", "won teens"), "turn"),
    "odd-gargula-undoes-a-kit": (_happens("inverted", "bomb_fired"), "round"),
    "odd-the-mesa-grows": (_happens("opened", "unmasked", "placed", "opened", "died"), "round"),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or QUESTIONS:
        found = ggt.discover(*QUESTIONS[name])
        print(f"# {name}: {found.verdict()} {found.method()}")
        for line in found.lines[:2]:
            print(scenario_text(scenario_of(line.start) | {"moves": script_of(line)}))
