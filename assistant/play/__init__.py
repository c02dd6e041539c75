"""What every roll gets: who rolls and who sees, sheets, conditions, questions, calls, corrections and undo."""
