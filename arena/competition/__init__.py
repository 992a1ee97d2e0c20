"""A competition and its rules: teams, entries, the ladder and its ratings. No sockets."""
