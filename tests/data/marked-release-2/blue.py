from bots.random_move import calculate_move
