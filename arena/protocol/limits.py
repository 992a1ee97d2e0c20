"""The protocol's constants, apart from its models so that a bot's process need not load those."""

PROTOCOL = 1
BOT_PATH = "/ws/bot"
MAX_MESSAGE_BYTES = 256 * 1024
"""For messages from a bot."""
MAX_UNSENT_BYTES = 4 * 2**20
"""Whoever leaves more than this unread has stopped reading, and is cut off."""
MAX_NESTING = 16
MAX_DETAIL_LENGTH = 8000
HELLO_SECONDS = 10
