"""The lark grammars and one vocabulary per language."""
