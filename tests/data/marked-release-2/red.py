from bots.greedy import calculate_move
