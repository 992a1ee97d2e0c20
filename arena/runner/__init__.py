"""The bot's side: finding bots, starting their processes, and what runs inside those."""
