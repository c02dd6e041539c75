"""Brings the .po files in line with the sentences in assistant/replies/, one domain per subfolder."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
REPLIES = ROOT / "assistant" / "replies"
KEYWORDS = {"say": None, "word": None, "plural": (1, 2), "later": None}


def domains() -> list[str]:
    return sorted(package.parent.name for package in REPLIES.glob("*/__init__.py"))


def languages() -> list[str]:
    return sorted(folder.parent.name for folder in ROOT.glob("locales/*/LC_MESSAGES"))


def template(domain: str) -> Catalog:
    catalog = Catalog()
    for file, _, message, _, _ in extract_from_dir(REPLIES / domain, keywords=KEYWORDS):
        catalog.add(message, locations=[(file, 0)])
    return catalog


def update(domain: str, language: str) -> None:
    path = ROOT / "locales" / language / "LC_MESSAGES" / f"{domain}.po"
    path.touch()
    with path.open("rb") as file:
        catalog = read_po(file, locale=language)
    # Babel would give Italian a third form, for exact millions, which no sentence here counts.
    if not len(catalog):
        catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    catalog.update(template(domain), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        file.write(f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'.encode())
        file.write(f'"Plural-Forms: {catalog.plural_forms}\\n"\n'.encode())
        file.write(b'"Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, catalog, width=0, no_location=True, omit_header=True, ignore_obsolete=True)


if __name__ == "__main__":
    for domain in sys.argv[1:] or domains():
        for language in languages():
            update(domain, language)
