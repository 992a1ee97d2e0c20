"""What a bot's author works with: games in their own process, checks and comparisons."""
