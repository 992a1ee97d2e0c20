"""The JSON API: what anyone may read, what a team may do, and what the organiser may."""
