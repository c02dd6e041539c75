"""Babel catalogs and rule cards, per language."""
