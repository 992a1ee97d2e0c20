"""One game: turns and deadlines, over abstract players."""
