"""From tokens to a Phrase: mend typos, find notation, tag, and parse with grammar/phrase.lark."""
