"""The limits of a hosted server, beyond those of the protocol itself."""

MAX_CONNECTIONS = 4000
"""Of bots and of people playing, together."""
MAX_CONNECTIONS_PER_NAME = 16
MAX_SPECTATORS = 1000
MAX_HTTP_CONNECTIONS = 1500
MAX_REQUESTS = 1000
"""Under way at once."""

MESSAGE_BURST = 200
MESSAGES_PER_SECOND = 50
"""Beyond the replies that the server asked for. Pings and fragments count too."""
BYTE_BURST = 2 * 2**20
BYTES_PER_SECOND = 2**20
COOL_OFF_SECONDS = 2
"""How long a hello is kept waiting after its name was cut off for flooding."""
PING_SECONDS = 20
SILENCE_SECONDS = 60

RETURN_SECONDS = 5
"""For a bot that drops before it is ready, when no move clock limits its absence."""
CHALLENGE_SECONDS = 60
MAX_CHALLENGE_MOVE_MS = 10_000
PERSON_IDLE_SECONDS = 600
GUEST_GAMES_PER_HOUR = 1000

MAX_DRAFT_BYTES = 256 * 1024
DRAFTS_PER_HOUR = 2000
MAX_ARRIVING_UPLOADS = 4
KEPT_UPLOADS = 40
"""A team's uploads may add up to so many times the largest that is allowed."""
LEAST_KEPT_BYTES = 2**30
UPLOADS_PER_HOUR = 60
MAX_QUEUED_RUNS = 32
MAX_PRACTICE_GAMES = 20
PRACTICE_MATCHES_PER_HOUR = 30
MAX_TOURNAMENT_GAMES = 1_000_000
