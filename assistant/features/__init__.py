"""The game, by feature. The engine imports none of them: assistant/catalog.py lists them."""
