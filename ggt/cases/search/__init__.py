"""The lab's search: from a question in a player's words to the case or the rule that settles it."""

from ggt.cases.search.finding import LONGEST_QUESTION, Finding, find, find_things, finding_of

__all__ = ["LONGEST_QUESTION", "Finding", "find", "find_things", "finding_of"]
