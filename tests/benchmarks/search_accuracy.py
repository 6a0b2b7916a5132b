"""Score the search on questions that it was not tuned on, and print each answer to be read.

python tests/benchmarks/search_accuracy.py
"""

import tomllib
from collections import Counter
from pathlib import Path
from statistics import median

import ggt


def score(path):
    counts, words = Counter(), []
    for question in tomllib.loads(path.read_text(encoding="utf-8"))["questions"]:
        found, right = ggt.lab.find(question["asked"], rulings={}), set(question["rules"])
        names = [rule.name for rule in found.leading]
        if right:
            counts["with a rule"] += 1
            counts["in the answer"] += bool(right & set(names))
            counts["first"] += bool(right & set(names[:1]))
            words.append(sum(len(rule.text.split()) for rule in found.leading))
        else:
            counts["with none"] += 1
            counts["unanswered"] += not names
        if not right & set(names[:1]) and (right or names):
            print(f"{question['asked']}\n  true: {question['truth']}\n  said: {names}")
    print(f"{path.name}: {dict(counts)}, {median(words)} words at the median.\n")


if __name__ == "__main__":
    for path in sorted(Path(__file__).parent.glob("*_questions.toml")):
        score(path)
