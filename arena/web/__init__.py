"""The site and the JSON API of a hosted competition."""
