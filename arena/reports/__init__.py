"""Files that leave the arena: exported replays, feedback, shared code and the published site."""
