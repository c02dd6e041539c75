"""Labelled messages, and the means to play them at a table and judge the answers."""
