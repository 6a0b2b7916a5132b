"""The game itself. Standard library only: no files, sentences or drawing.

Read it in this order:

- the pieces: `terms`, `cards`, `cast`, `box`, `rulings`, `moves`, `events`, `state`, `chance`,
  `hooks`
- the chapters: `setup`, `rounds`, `turn`, `negotiation`, `hands`, `mesa`, `bombs`, `plays`,
  `effects`, `by_hand`, `reactions`, `bluffs`, `teens`, `paralysis`, `death`, `terror`, `reveal`,
  `monsters`, `capture`, `endings`; `manual` puts the characters in a box
- the outside: `engine` runs a state, `view` shows it to a seat, `position` checks one, and
  `moments` says where one can be written down. Nothing else outside may touch a step.
- what a seat knows: `knowledge` holds it, and `witness` keeps it up, with `evidence` for characters
  and `following` for cards. `deals` counts the deals that fit, and `resampling` builds a state from
  one, with `veils` for the secrets that steps hold.

Strings such as ``"terror.clock"`` name entries of the rulebook.
"""
