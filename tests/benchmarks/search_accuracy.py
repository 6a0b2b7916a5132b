"""Score the search on questions that it was not tuned on, and print its misses to be read.

python tests/benchmarks/search_accuracy.py
"""

import tomllib
from pathlib import Path

import ggt

FILE = Path(__file__).with_name("blind_questions.toml")


def main():
    questions = tomllib.loads(FILE.read_text(encoding="utf-8"))["questions"]
    first = in_three = unanswered = 0
    for question in questions:
        found, right = ggt.lab.find(question["asked"], rulings={}), set(question["rules"])
        names = [rule.name for rule in found.ranked[:3]]
        leads = bool(found.answer) and names[0] in right
        first += leads
        in_three += bool(right & set(names))
        unanswered += not right and found.answer is None
        if not leads and (right or found.answer):
            print(f"{question['asked']}\n  true: {question['truth']}\n  said: {found.answer}")
    settled = sum(bool(question["rules"]) for question in questions)
    print(f"Of {settled} with a rule: first {first}, among the first three {in_three}.")
    print(f"Of {len(questions) - settled} with none: unanswered {unanswered}.")


if __name__ == "__main__":
    main()
