"""The JSON API: what anyone may read, what an entrant may do, and what the organiser may."""
