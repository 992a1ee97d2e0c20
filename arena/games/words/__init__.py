"""What the word games share: word lists, stable chance, sealed answers and pictures."""
