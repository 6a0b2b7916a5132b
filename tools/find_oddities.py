"""Put the question behind each oddity of the casebook to `ggt.discover`, and print its finds.

python tools/find_oddities.py [ID ...]
"""

import sys

import ggt
from ggt.formats.positions import scenario_of, scenario_text
from ggt.game.lines import script_of


def told(game, kind):
    return [event for event in game.log if event.kind == kind]


def happens(*events):
    return {"happens": events}


def dies_twice(game):
    names = [(event.who, event.name) for event in told(game, "died")]
    return told(game, "revived") and len(set(names)) < len(names)


def aims_when_out(game):
    return game.decision == "aim" and game.to_move in game.state.out


def wins_paralysed(game):
    return game.winner == "teens" and game.state.lanterns[game.state.turn.seat] == "lit"


def must_paralyse_own_player(game):
    deaths = [event.who.seat for event in told(game, "died") if event.name == "Dora"]
    own = [e for e in told(game, "paralysed") if e.who.seat in deaths and e.rule != "card.lanterna"]
    return own and all(str(move) != f"choose {own[0].who}" for move in game.history())


def noriko_paralysed(game):
    noriko = [seat for seat, name in game.start.unmasked.items() if name == "Noriko"]
    return any(event.who.seat in noriko for event in told(game, "paralysed"))


def skips_in_terror(game):
    monsters = {clock.monster for clock in game.state.terrors}
    skipped = [event.who.seat for event in game.latest.events if event.kind == "skipped"]
    return told(game, "unmasked") and monsters.intersection(skipped)


def vest_on_the_monster(game):
    return any(game.state.at(event.who).monster for event in told(game, "vest_saved"))


def pneu_slips_away(game):
    pneu = game.state.find("O Pneu")
    if not (pneu and told(game, "sacrificed") and game.resting):
        return False
    could = any(move.verb == "capture" for move in game.beginning().moves())
    return could and game.why_not(f"capture {pneu.player}") == ggt.rule("monster.o_pneu")


#: Each oddity's id, with its goal and the time for it.
QUESTIONS = {
    "odd-constance-same-round": (happens("unmasked Lady Constance", "won teens"), "round"),
    "odd-florentino-same-round": (happens("unmasked Florentino", "won teens"), "round"),
    "odd-terror-without-a-card": (happens("placed_nothing", "terror_ended terror.clock_edges"), 1),
    "odd-accuse-and-lose": (
        happens("played Ana", "unmasked Rei de Amarelo", "used", "won monsters") | {"turn": "Ana"},
        "turn",
    ),
    "odd-out-on-own-turn": (happens("claimed Ana", "died card.ameaca", "out Ana"), "turn"),
    "odd-dies-twice": (dies_twice, "round"),
    "odd-back-to-win": (happens("back Bia", "captured Bia"), "round"),
    "odd-out-and-aiming": (aims_when_out, "round"),
    "odd-wins-paralysed": (wins_paralysed, "turn"),
    "odd-dora-hits-her-own": (must_paralyse_own_player, "round"),
    "odd-noriko-paralysed": (noriko_paralysed, "round"),
    "odd-skips-in-terror": (skips_in_terror, "round"),
    "odd-bluff-outlives-the-reveal": (happens("unmasked Ana", "claim_stood Ana"), "turn"),
    "odd-vest-on-the-monster": (vest_on_the_monster, "round"),
    "odd-pneu-slips-away": (pneu_slips_away, "turn"),
    "odd-two-murrays": (happens("claimed Murray", "sacrificed", "claimed Murray", "sacrificed"), 1),
    "odd-borrowed-time": (happens("revived", "died revive.temporary", "won end.all_dead"), 2),
    "odd-the-monsters-clues": (happens("took ruling.troca", "won teens"), "turn"),
    "odd-gargula-undoes-a-kit": (happens("inverted", "bomb_fired"), "round"),
    "odd-the-mesa-grows": (happens("opened", "unmasked", "placed", "opened", "died"), "round"),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or QUESTIONS:
        found = ggt.discover(*QUESTIONS[name])
        print(f"# {name}: {found.verdict()} {found.method()}")
        for line in found.lines[:2]:
            print(scenario_text(scenario_of(line.start) | {"moves": script_of(line)}))
