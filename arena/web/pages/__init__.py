"""The pages: their routes, and their HTML from what the store holds."""
