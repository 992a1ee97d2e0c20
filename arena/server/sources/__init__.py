"""The sources of a server's work. Each says which job it wants next, and hears how it ended."""
