"""The store's tables. A released migration is never edited: a change is a new one at the end."""

APPLICATION_ID = int.from_bytes(b"DOTS")

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE next_game (id INTEGER NOT NULL)",
        "INSERT INTO next_game VALUES (1)",
        """CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY,
            created_at TEXT NOT NULL,
            plan TEXT NOT NULL,
            finished INTEGER NOT NULL DEFAULT 0,
            run_by TEXT
        )""",
        # A stage's games have the ids from first_game on, so the missing ids are the missing games.
        """CREATE TABLE stages (
            tournament INTEGER NOT NULL REFERENCES tournaments,
            number INTEGER NOT NULL,
            first_game INTEGER NOT NULL,
            layout TEXT NOT NULL,
            PRIMARY KEY (tournament, number)
        )""",
        # Derived from the records, and kept apart from them so that standings read few pages.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            tournament INTEGER REFERENCES tournaments,
            stage INTEGER,
            game TEXT NOT NULL,
            started_at TEXT,
            seed INTEGER NOT NULL,
            name0 TEXT NOT NULL, name1 TEXT NOT NULL,
            version0 TEXT, version1 TEXT,
            score0 INTEGER NOT NULL, score1 INTEGER NOT NULL,
            winner INTEGER,
            forfeit0 TEXT, forfeit1 TEXT,
            moves0 INTEGER NOT NULL, moves1 INTEGER NOT NULL,
            total_ms0 REAL NOT NULL, total_ms1 REAL NOT NULL,
            slowest_ms0 REAL NOT NULL, slowest_ms1 REAL NOT NULL,
            fingerprint INTEGER NOT NULL
        )""",
        "CREATE INDEX games_by_tournament ON games (tournament)",
        # Each game's line of a match log, compressed with zlib.
        "CREATE TABLE records (id INTEGER PRIMARY KEY REFERENCES games, line BLOB NOT NULL)",
        "CREATE TABLE analyses (id INTEGER PRIMARY KEY REFERENCES games, analysis TEXT NOT NULL)",
        # From here on, the tables of `arena serve`. `version` is the one on the ladder.
        """CREATE TABLE entrants (
            name TEXT PRIMARY KEY COLLATE NOCASE,
            token_hash TEXT NOT NULL,
            registered_at TEXT NOT NULL,
            banned INTEGER NOT NULL,
            version TEXT
        )""",
        """CREATE TABLE uploads (
            name TEXT NOT NULL REFERENCES entrants,
            game TEXT NOT NULL,
            version TEXT NOT NULL,
            uploaded_at TEXT NOT NULL,
            source TEXT NOT NULL,
            UNIQUE (name, game, version)
        )""",
        # Tells an entrant's games from those of a bot of the same name on the command line.
        """CREATE TABLE hosted_seats (
            name TEXT NOT NULL,
            id INTEGER NOT NULL,
            seat INTEGER NOT NULL,
            rated INTEGER NOT NULL,
            PRIMARY KEY (name, id, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX rated_games ON hosted_seats (id) WHERE rated AND seat = 0",
        # What the ladder said of a version after so many games, for the graph of its rating.
        """CREATE TABLE rating_history (
            name TEXT NOT NULL,
            game TEXT NOT NULL,
            version TEXT NOT NULL,
            games INTEGER NOT NULL,
            rated_at TEXT NOT NULL,
            rating REAL NOT NULL, low REAL NOT NULL, high REAL NOT NULL,
            UNIQUE (name, game, version, games)
        )""",
    ),
)
