"""Keep the translations in step with the texts.

    python tools/catalogues.py missing [PATH...]     untranslated texts, as .po entries to fill
    python tools/catalogues.py missing --json [PATH...]        the same, as JSON to fill
    python tools/catalogues.py add AREA FILE         merge a filled .po or .json into AREA.po
    python tools/catalogues.py unused [AREA...]      translations that nothing asks for
    python tools/catalogues.py unused --remove AREA...
    python tools/catalogues.py check                 every fault that the tests would report

The JSON maps each English text to its translation. A text that counts maps its singular to
``[singular, plural]``, and a text with a context is written ``"context::text"``.
"""

import argparse
import ast
import io
import json
import re
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "ggt"
FOLDER = PACKAGE / "data" / "locale" / "pt_BR"

STORY_KEYS = {"title", "question", "answer", "hint", "explanation", "note", "choices"}

#: For each kind of data file, the keys (at any depth) whose strings a reader sees.
TRANSLATED_KEYS = {
    "data/rulebook.toml": {"title", "text", "reason", "evidence"},
    "data/topics.toml": {"title"},
    "data/cases/*.toml": STORY_KEYS,
    "data/lessons/*.toml": STORY_KEYS,
}
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)[sr]|%[sr]\b")
HEADER = """\
msgid ""
msgstr ""
"Language: {language}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

"""

Key = tuple[str | None, str]


def forms(text: str | Iterable[str] | None) -> tuple[str, ...]:
    """Return a text's forms: one, or a singular and a plural."""
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)[:2]


def key_of(message: Message) -> Key:
    """Return what identifies a message: its context and its English singular."""
    return message.context, forms(message.id)[0]


def texts(package: Path = PACKAGE, within: Iterable[Path] = ()) -> dict[Key, Message]:
    """Return every text that a reader may see, or only those in some files and folders."""
    chosen = [path.resolve() for path in within] or [package]
    found: dict[Key, Message] = {}
    for path, message in _extract(package):
        wanted = any(path.is_relative_to(place) for place in chosen)
        if wanted and (key_of(message) not in found or message.pluralizable):
            found[key_of(message)] = message
    return found


def _extract(package: Path) -> Iterator[tuple[Path, Message]]:
    for path in sorted(package.rglob("*.py")):
        for message in _marked(path.read_text(encoding="utf-8")):
            yield path, message
    for pattern, keys in TRANSLATED_KEYS.items():
        for path in sorted(package.glob(pattern)):
            for text in _strings(tomllib.loads(path.read_text(encoding="utf-8")), keys):
                yield path, Message(text)


def _marked(source: str) -> Iterator[Message]:
    """The texts that code translates. What Babel's extractor finds varies with its version."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        texts = [it.value if isinstance(it, ast.Constant) else None for it in call.args]
        match getattr(call.func, "id", None), texts:
            case (("_" | "N_"), [str(text)]):
                yield Message(text)
            case ("ngettext", [str(singular), str(plural), _]):
                yield Message((singular, plural))
            case ("Words", [_, _, str(does), *several]):  # of an effect's record
                yield Message((does, *several) if several else does)
            case ("Trace", [_, str(node)]):
                yield Message(node)
            case ("pgettext", [str(context), str(text)]):
                yield Message(text, context=context)


def _strings(data: object, keys: set[str], seen_by_readers: bool = False) -> Iterator[str]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _strings(value, keys, key in keys)
    elif isinstance(data, list):
        for value in data:
            yield from _strings(value, keys, seen_by_readers)
    elif isinstance(data, str) and data and seen_by_readers:
        yield data


def read(path: Path) -> dict[Key, Message]:
    """Return the entries of one catalogue."""
    with path.open("rb") as file:
        catalogue = read_po(file, charset="utf-8", abort_invalid=True)
    return {key_of(message): message for message in catalogue if message.id}


def entries(folder: Path = FOLDER) -> list[tuple[Path, Message]]:
    """Return the entries of every catalogue, each with its file."""
    return [(path, entry) for path in sorted(folder.glob("*.po")) for entry in read(path).values()]


def as_po(messages: Iterable[Message]) -> str:
    """Return messages as the entries of a .po file."""
    catalogue = Catalog()  # with two plural forms, where Babel would give Portuguese a third
    for message in messages:
        message.flags &= {"fuzzy"}
        catalogue[message.id] = message
    output = io.BytesIO()
    write_po(output, catalogue, width=100, omit_header=True, no_location=True)
    return output.getvalue().decode("utf-8").rstrip() + "\n"


def write(path: Path, messages: Iterable[Message]) -> None:
    """Replace a catalogue."""
    text = HEADER.format(language=path.parent.name) + as_po(messages)
    path.write_text(text, encoding="utf-8", newline="\n")


def missing(wanted: dict[Key, Message], folder: Path = FOLDER) -> list[Message]:
    """Return the texts that lack a translation, or lack its plural."""
    have = {
        key_of(entry): len(forms(entry.string))
        for _path, entry in entries(folder)
        if all(forms(entry.string))
    }
    return [text for key, text in wanted.items() if have.get(key, 0) < len(forms(text.id))]


def unused(wanted: dict[Key, Message], folder: Path = FOLDER) -> list[tuple[Path, Message]]:
    """Return the translations that no text asks for."""
    return [(path, entry) for path, entry in entries(folder) if key_of(entry) not in wanted]


def faults(wanted: dict[Key, Message], folder: Path = FOLDER) -> list[str]:
    """Describe everything that is wrong with a language's catalogues."""
    found = [f"missing: {text.id!r}" for text in missing(wanted, folder)]
    found += [f"{path.name}: unused: {entry.id!r}" for path, entry in unused(wanted, folder)]
    first: dict[Key, tuple[Path, Message]] = {}
    for path, entry in entries(folder):
        other_path, other = first.setdefault(key_of(entry), (path, entry))
        if forms(other.string) != forms(entry.string):
            found.append(f"{path.name}: conflicts with {other_path.name}: {entry.id!r}")
        if entry.fuzzy:
            found.append(f"{path.name}: fuzzy: {entry.id!r}")
        if all(forms(entry.string)) and not _placeholders_match(entry):
            found.append(f"{path.name}: placeholders differ: {entry.id!r}")
    return found


def _placeholders_match(entry: Message) -> bool:
    """A translation keeps the placeholders, though a singular may spell out its number."""
    english = [set(PLACEHOLDER.findall(form)) for form in forms(entry.id)]
    translated = [set(PLACEHOLDER.findall(form)) for form in forms(entry.string)]
    return translated[-1] == english[-1] and translated[0] <= english[0] | english[-1]


def add(target: Path, filled: Path, wanted: dict[Key, Message]) -> list[str]:
    """Merge filled translations into a catalogue, and describe those that were left out."""
    elsewhere = {key_of(entry): path for path, entry in entries(target.parent) if path != target}
    catalogue = read(target) if target.exists() else {}
    left_out = []
    for key, translation in _read_filled(filled).items():
        if key not in wanted:
            left_out.append(f"no such text: {key[1]!r}")
        elif key in elsewhere:
            left_out.append(f"already in {elsewhere[key].name}: {key[1]!r}")
        elif not all(translation) or len(translation) != len(forms(wanted[key].id)):
            left_out.append(f"not filled in: {key[1]!r}")
        else:
            string = translation if wanted[key].pluralizable else translation[0]
            catalogue[key] = Message(wanted[key].id, string, context=key[0])
    write(target, catalogue.values())
    return left_out


def _read_filled(path: Path) -> dict[Key, tuple[str, ...]]:
    if path.suffix != ".json":
        return {key: forms(entry.string) for key, entry in read(path).items()}
    filled = {}
    for name, translation in json.loads(path.read_text(encoding="utf-8")).items():
        context, _separator, text = name.rpartition("::")
        filled[context or None, text] = forms(translation)
    return filled


def _as_json(messages: Iterable[Message]) -> str:
    blanks = {
        "::".join(filter(None, key_of(message))): ["", ""] if message.pluralizable else ""
        for message in messages
    }
    return json.dumps(blanks, ensure_ascii=False, indent=1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(usage=__doc__)
    commands = parser.add_subparsers(dest="command", required=True, prog="catalogues.py")
    command = commands.add_parser("missing")
    command.add_argument("paths", nargs="*", type=Path)
    command.add_argument("--json", action="store_true")
    command = commands.add_parser("add")
    command.add_argument("area")
    command.add_argument("file", type=Path)
    command = commands.add_parser("unused")
    command.add_argument("areas", nargs="*")
    command.add_argument("--remove", action="store_true")
    commands.add_parser("check")
    return parser


def main() -> int:
    """Run the command line."""
    args = _parser().parse_args()
    if args.command == "missing":
        lacking = missing(texts(within=args.paths))
        lines = [_as_json(lacking) if args.json else as_po(lacking)] if lacking else []
    elif args.command == "add":
        lines = add(FOLDER / f"{args.area}.po", args.file, texts())
    elif args.command == "unused":
        wanted = texts()
        stale = [pair for pair in unused(wanted) if not args.areas or pair[0].stem in args.areas]
        lines = [f"{path.name}: {entry.id!r}" for path, entry in stale]
        if args.remove:
            for path in {path for path, _entry in stale}:
                write(path, [entry for key, entry in read(path).items() if key in wanted])
    else:
        lines = faults(texts())
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode("utf-8"))
    return 1 if lines and args.command == "check" else 0


if __name__ == "__main__":
    sys.exit(main())
