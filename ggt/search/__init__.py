"""From a question in a player's words to the rule that settles it, and a page for each thing.

`words` reduces a text to terms, `ranking` learns from examples which rule they point to, and
`finding` puts the answer together from `examples` and the engine's probes.
"""
