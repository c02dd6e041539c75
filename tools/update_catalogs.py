"""Brings the .po files in line with the sentences in the code: one domain for each feature, and one for the engine."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "assistant"
KEYWORDS = {"say": None, "term": None, "plural": (1, 2), "later": None}


@cache
def templates() -> dict[str, Catalog]:
    """Every file is searched, so that a sentence cannot move out of the catalogs' sight."""
    found: dict[str, Catalog] = defaultdict(Catalog)
    for path in sorted(SOURCE.rglob("*.py")):
        folder, *inside = path.relative_to(SOURCE).with_suffix("").parts
        for _, message, _, _ in extract_from_file("python", path, keywords=KEYWORDS):
            found[inside[0] if folder == "features" else "engine"].add(message)
    return dict(found)


def languages() -> list[str]:
    return sorted(folder.parent.name for folder in ROOT.glob("locales/*/LC_MESSAGES"))


def update(language: str) -> None:
    """A sentence keeps its translation when it moves to another domain."""
    folder = ROOT / "locales" / language / "LC_MESSAGES"
    translations, plural_forms = {}, "nplurals=2; plural=(n != 1);"
    for path in sorted(folder.glob("*.po")):
        with path.open("rb") as file:
            old = read_po(file, locale=language)
        translations |= {message.id: message.string for message in old if message.id}
        plural_forms = old.plural_forms
    for domain, template in templates().items():
        catalog = Catalog(locale=language)
        catalog.mime_headers = [("Plural-Forms", plural_forms)]
        for message in template:
            if message.id:
                catalog.add(message.id, translations.get(message.id))
        with (folder / f"{domain}.po").open("wb") as file:
            file.write(f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'.encode())
            file.write(f'"Plural-Forms: {plural_forms}\\n"\n'.encode())
            file.write(b'"Content-Type: text/plain; charset=utf-8\\n"\n\n')
            write_po(file, catalog, width=0, omit_header=True)
    for path in folder.glob("*.[pm]o"):
        if path.stem not in templates():
            path.unlink()


if __name__ == "__main__":
    for language in languages():
        update(language)
