"""A league: an author's versions rated together, with games where the order is least sure."""
