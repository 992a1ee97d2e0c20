"""The house bots for Boggle."""
