"""What the lessons promise, and that nbval would notice a rule going wrong."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import ggt
from ggt.course.exercise_screens import lesson_link
from ggt.course.exercises import load_exercise, shipped_exercises
from ggt.course.lessons import EXAM, LESSONS, NOTEBOOKS, TONIGHT, lesson_of
from ggt.rules import MANUAL
from ggt.text.catalogue import LANGUAGES, _, _translations, using

ROOT = Path(__file__).resolve().parents[2]


def lesson(code, number):
    (path,) = (ROOT / "notebooks" / code).glob(f"{number:02}-*.ipynb")
    return path


def text(path, kind):
    return "\n".join(it.source for it in nbformat.read(path, 4).cells if it.cell_type == kind)


def minutes(path):
    return int(re.search(r"<small>(?:About|Cerca de) (\d+) minut", text(path, "markdown"))[1])


def exercises_in(code):
    return re.findall(r'(?:(?<=exercise\(")|(?<=")(?=exam-))[\w-]+(?=")', code)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_exercise_is_in_a_lesson_once(code):
    cells = "\n".join(text(lesson(code, number), "code") for number in (*LESSONS, 9))
    assert sorted(exercises_in(cells)) == sorted(shipped_exercises())


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 6, 7])
def test_a_lesson_has_three_or_four_exercises(number):
    assert text(lesson("en", number), "code").count("ggt.exercise(") in (3, 4)


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_front_page_gives_each_lessons_own_title_minutes_and_exercises(code):
    for number, (title, length, _emblem) in LESSONS.items():
        path = lesson(code, number)
        with using(code):
            assert text(path, "markdown").startswith(f"# {number}. {_(title)}\n")
        assert minutes(path) == length
        asked = exercises_in(text(path, "code"))
        assert set(asked) == {
            name for name, it in shipped_exercises().items() if lesson_of(it) == number
        }
    assert sum(it.minutes for number, it in LESSONS.items() if number <= EXAM) == 60


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_front_page_leads_everywhere_and_the_lessons_lead_back(code):
    front = lesson(code, 0)
    for path in front.parent.glob("*.ipynb"):
        number = int(path.name[:2])
        with using(code):
            assert _(NOTEBOOKS[number]) == path.name
        if number in (*LESSONS, 9):
            assert f"]({front.name}#" in text(path, "markdown")
        if number > EXAM and number not in (*LESSONS, TONIGHT):  # those are in its widgets
            assert f"]({path.name})" in text(front, "markdown")


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("name", [name for name in shipped_exercises() if name.startswith("exam-")])
def test_an_exam_question_links_to_a_heading_of_its_lesson(code, name):
    with using(code):
        section = load_exercise(name).section
        assert f'href="{lesson(code, section.lesson).name}#' in str(lesson_link(section))
    assert f"## {section.heading}" in text(lesson(code, section.lesson), "markdown").splitlines()


def test_every_monster_is_played():
    code = text(lesson("en", 7), "code")
    assert set(re.findall(r'unmask\(\s*"([^"]+)"', code)) == set(MANUAL.monsters)


@pytest.mark.parametrize(
    ("number", "module", "right", "wrong", "shown"),
    [
        (6, "box.py", "terror: int = 2", "terror: int = 3", "3 hourglasses"),
        (3, "turn.py", '1, "turn.draw"', '2, "turn.draw"', "Cell 1 FAILED"),
    ],
)
def test_breaking_a_rule_fails_a_notebook(number, module, right, wrong, shown, tmp_path):
    """The kernel starts beside the notebook, and so imports the broken copy of ggt."""
    shutil.copytree(
        Path(ggt.__file__).parent, tmp_path / "ggt", ignore=lambda *_any: ["__pycache__"]
    )
    source = tmp_path / "ggt" / "rules" / module
    code = source.read_text(encoding="utf-8")
    assert right in code
    source.write_text(code.replace(right, wrong), encoding="utf-8")
    notebook = shutil.copy(lesson("en", number), tmp_path)
    command = [sys.executable, "-m", "pytest", "-vv", "--nbval", "--nbval-current-env", notebook]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    report = run.stdout.decode(errors="replace")
    assert run.returncode == pytest.ExitCode.TESTS_FAILED, report
    assert shown in report


@pytest.mark.parametrize("code", LANGUAGES)
def test_prose_names_a_button_as_it_is_labelled_in_that_language(code):
    labels = {"en": set(), "pt": set()}
    for (_context, english), forms in _translations("pt").items():
        labels["en"].add(english)
        labels["pt"].add(forms[0])
    foreign = set().union(*labels.values()) - labels[code]
    pressing = r"(?i)\b(?:press|tap|choose|toque em|aperte|escolha) \*\*(.+?)\*\*"
    for path in lesson(code, 0).parent.glob("*.ipynb"):
        prose, own = text(path, "markdown"), set(re.findall(r'"([^"\n]+)"', text(path, "code")))
        assert set(re.findall(pressing, prose)) <= labels[code] | own, path.name
        assert not foreign & set(re.findall(r"\*\*(.+?)\*\*", prose)), path.name
    assert re.findall(pressing, text(lesson(code, 1), "markdown"))


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_keeps_its_sources_in_marks_that_the_rulebook_bears_out(code, number):
    path, mark = lesson(code, number), r"<sup>\[(.*?)\]\(\S+#(\S+)\)</sup>"
    marks = re.findall(mark, prose := text(path, "markdown"))
    with using(code):
        assert marks and marks == [(ggt.rule(name).source, name) for _source, name in marks]
    assert not re.search(
        r"(?i)\bpp?\. \d|our ruling|click|clique|\btable\b", re.sub(mark, "", prose)
    )
    assert "print(" not in text(path, "code")
