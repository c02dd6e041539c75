"""Carries out an Intent at a table."""
