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
    ),
)
