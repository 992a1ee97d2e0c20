"""What runs inside a bot's process. It imports little, so that it starts fast."""
