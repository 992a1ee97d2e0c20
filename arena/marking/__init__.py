"""Marking a competition: whose bot is whose, the games that its rubric needs, and the marks."""
