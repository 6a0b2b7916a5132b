"""What is waiting, what may be done and what is impossible, as sentences."""

from ggt.errors import InputError
from ggt.rules.box import Numbers
from ggt.rules.cards import CLUES, Face
from ggt.rules.moves import Menu, Move
from ggt.rules.position import Fault
from ggt.rules.rulings import Rulings
from ggt.rules.state import Pending, State
from ggt.rules.terms import Decision, Verb
from ggt.words.cards import card_name, character_name, face_name
from ggt.words.catalogue import N_, _
from ggt.words.narration import fill, listed, pile_end, spelled_side_name, target_name
from ggt.words.notation import read_move
from ggt.words.rulebook import Rule

#: Each kind of waiting step. As with events, the first sentence that can be filled is used.
_WAITING = {
    Decision.TURN: [N_("{who}'s turn: up to two actions, then a card on the Mesa.")],
    Decision.OPENING: [N_("{who} opens the Mesa, card by card.")],
    Decision.OPENED: [N_("{side} is about to act.")],
    Decision.QUICK: [N_("A Quick card may be played.")],
    Decision.OFFER: [N_("{whom} accepts or refuses {who}'s swap.")],
    Decision.DISCARD: [N_("{who} discards a card.")],
    Decision.RETURN: [N_("{who} puts a card back, on top of the pile or under it.")],
    Decision.AIM: [N_("{who} aims {side}.")],
    Decision.ORDER: [N_("{who} decides who comes first.")],
    Decision.SECOND_HALF: [N_("The second half of the Broken card: {side}.")],
    Decision.CHALLENGE: [N_("{who}'s claim to be {name} may be challenged.")],
    Decision.VERDICT: [N_("{who}'s claim to be {name} will stand or fall.")],
    Decision.ACCUSATION: [N_("{who} reveals a character.")],
    Decision.EXTORTION: [N_("{who} extorts {whom}, who may claim a teen who ignores it.")],
    Decision.TEEN_ABILITY: [N_("{who} uses {name}'s ability, if the claim stands.")],
    Decision.STEAL: [N_("{who}'s extortion of {whom} is settled.")],
    Decision.VICTIM: [N_("{who} picks which teen is hit.")],
    Decision.RESCUE: [
        N_("{name} dies, unless someone steps in."),
        N_("{who} dies, unless someone steps in."),
    ],
    Decision.SACRIFICE: [N_("{who} gives up a teen, as {name}.")],
    Decision.PARALYSE: [N_("{name} has died, so {who} paralyses a player.")],
    Decision.SWAP: [N_("{who} gives {whom} a card, and takes one blind.")],
    Decision.ABILITY: [N_("{who} has {name}'s ability to use.")],
    Decision.CLUES: [N_("The clues that were held back go into the pile.")],
    Decision.EXTRA_CARD: [N_("{who} puts an extra card on the Mesa.")],
    Decision.CONVERTED: [N_("{name} picks who dies.")],
    Decision.RUMMAGE: [N_("{name} puts cards from {whom}'s hand on the Mesa.")],
    Decision.DETONATION: [N_("A bomb goes off.")],
    Decision.DEFUSAL: [N_("{who} picks the bomb to defuse.")],
    Decision.CAPTURE: [N_("{who} captures {whom}, unless someone plays Máscara.")],
    Decision.BY_HAND: [N_("{who} applies the words of {side} by hand, then passes.")],
}
_NAMES_A_SIDE = (Decision.OPENED, Decision.AIM, Decision.SECOND_HALF, Decision.BY_HAND)

_MOVES = {
    Verb.DRAW: [N_("Draw a card")],
    Verb.OFFER: [N_("Offer {card} to {whom}"), N_("Offer a swap")],
    Verb.ACCEPT: [N_("Accept, and give {card}"), N_("Accept")],
    Verb.REFUSE: [N_("Refuse")],
    Verb.PLAY: [N_("Play {face} on {whom}"), N_("Play {face}"), N_("Play a card")],
    Verb.CLAIM: [N_("Claim {name}, against {whom}"), N_("Claim {name}"), N_("Claim a teen")],
    Verb.USE: [N_("Use {name} on {whom}"), N_("Use {name}"), N_("Use the monster")],
    Verb.CAPTURE: [N_("Capture {whom} with {clues}"), N_("Capture {whom}"), N_("Capture")],
    Verb.PLACE: [N_("Put {face} on the Mesa"), N_("Put a card on the Mesa")],
    Verb.END: [N_("End the turn")],
    Verb.OPEN: [N_("Open {face}"), N_("Open the next card")],
    Verb.REVEAL: [N_("Reveal {name}"), N_("Reveal {whom}"), N_("Reveal a character")],
    Verb.LOSE: [N_("{name} takes the hit"), N_("Pick {whom}"), N_("Pick who takes the hit")],
    Verb.CHOOSE: [N_("Choose bomb {bomb}"), N_("Choose {whom}"), N_("Choose")],
    Verb.DISCARD: [N_("Discard {card}"), N_("Discard a card")],
    Verb.RETURN: [N_("Put {card} back {pile_end}"), N_("Put a card back")],
    Verb.GIVE: [N_("Give {card}"), N_("Give a card")],
    Verb.APPLY: [N_("Apply {side} to {whom}"), N_("Apply {side}"), N_("Apply")],
    Verb.PASS: [N_("Let it go")],
}

_FAULTS = {
    "twice": N_("{name} is at the table twice, but each character exists once."),
    "double_players": N_("Assombro em Dobro is for {limit} players."),
    "monster_count": N_("The number of monsters at this table must be {limit}."),
    "over": N_("This game would be over already."),
    "dead_monster": N_("{name} is a monster, and cannot have died."),
    "revival_over": N_("The temporary revival of {name} would be over already."),
    "two_monsters": N_("{name} cannot hold both monsters."),
    "big_hand": N_("{name} holds more than {limit} cards."),
    "out_with_things": N_("{name} is out, and so has no cards, lantern or turn."),
    "captured_teen": N_("{name} has no face-up monster, and so cannot have been captured."),
    "too_many_clues": N_("This match has only {limit} of the clue {name}."),
    "held_back": N_("Only clues are held back, and only until a monster is revealed."),
    "vest_on_dead": N_("{name} is not in play, and so cannot wear the vest."),
    "not_a_bomb": N_("{name} is not a bomb."),
    "hourglasses": N_("{name} has from 1 to {limit} hourglasses."),
    "terror_without_monster": N_("Each Terror needs a face-up monster of its own."),
    "not_alone": N_("The last survivor's count runs only while one teen player is left."),
}


def waiting_text(step: Pending) -> str:
    """What a waiting step is about."""
    blanks: dict[str, object] = {}
    if step.who:
        blanks.update(who=target_name(step.who), owner=step.who.player)
    if step.whom:
        blanks["whom"] = target_name(step.whom)
    if step.name and step.kind in _NAMES_A_SIDE:
        blanks["side"] = f"[{spelled_side_name(step.name)}]"
    elif step.name:
        blanks["name"] = character_name(step.name)
    return fill(_WAITING[step.kind], blanks)


def move_text(move: Move) -> str:
    """A move, whole or partly given, as a label in the reader's language."""
    blanks: dict[str, object] = {}
    if move.card:
        blanks["card"] = f"[{card_name(move.card)}]"
        blanks["face"] = f"[{face_name(Face(move.card, move.end or 0))}]"
    if move.targets:
        blanks["whom"] = listed(map(target_name, move.targets))
    if move.clues:
        blanks["clues"] = listed(f"[{card_name(CLUES[clue])}]" for clue in move.clues)
    if move.bomb is not None:
        blanks["bomb"] = move.bomb + 1
    if move.pile_end:
        blanks["pile_end"] = pile_end(move.pile_end)
    if move.verb == Verb.APPLY and move.word:
        blanks["side"] = f"[{spelled_side_name(move.word)}]"
    if move.character:
        blanks["name"] = character_name(move.character)
    return fill(_MOVES[move.verb], blanks)


def fault_text(fault: Fault, numbers: Numbers | None = None) -> str:
    """Why a position is impossible."""
    text = _(_FAULTS[fault.kind]).format(name=fault.name, limit=fault.limit)
    return f"{text} ({Rule(fault.rule).under(Rulings(), numbers).source})"


def line_text(line: str, s: State, menu: Menu) -> str:
    """A line of a script in the reader's language, if it is one move."""
    try:
        seat, meanings = read_move(line, s, menu)
    except InputError:
        return line
    text = move_text(meanings[0][0])
    return text if seat is None else f"{s.players[seat].player}: {text}"
