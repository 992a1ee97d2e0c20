"""The ladder's rules: who plays whom, and the ratings."""
