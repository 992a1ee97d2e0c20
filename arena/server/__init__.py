"""The long-running competition: entrants, their games, the ladder, uploads and tournaments."""
