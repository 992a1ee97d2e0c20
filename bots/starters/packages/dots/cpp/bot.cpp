// A Dots and Boxes bot. It takes a box if it can, or else gives few away: make it cleverer.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include "board.hpp"
#include "json.hpp"

bool take_boxes = true;
std::mt19937 random_numbers{std::random_device{}()};

// Guesses the final lead of the side to move. Yours to improve: it sees only the boxes on offer.
int evaluate(Board& board) {
    std::vector<int> captures = board.captures();
    if (captures.empty()) return board.lead();
    board.push(captures[0]);
    int value = evaluate(board);
    board.pop();
    return value;
}

// This is called on each of your turns. Return the move that you want to make: see board.hpp.
int calculate_move(const Json& gamestate) {
    Board board(gamestate);
    std::vector<int> moves = take_boxes ? board.captures() : std::vector<int>{};
    if (moves.empty()) moves = board.legal_moves();
    std::shuffle(moves.begin(), moves.end(), random_numbers);
    if (!take_boxes) return moves[0];

    int best = moves[0], best_value = 0, nodes = 0;
    for (int move : moves) {
        board.push(move);
        int value = board.turn == 0 ? evaluate(board) : -evaluate(board);  // 0 is you
        board.pop();
        if (nodes++ == 0 || value > best_value) best = move, best_value = value;
        if (milliseconds_left(gamestate) < 20) break;  // the answer must still reach the arena
    }
    // The replay shows this with the move.
    std::cout << R"(report {"depth": 1, "nodes": )" << nodes << R"(, "value": )" << best_value
              << "}\n";
    return best;
}

// The arena sends one gamestate a line, and reads one move a line.
// So std::cout is for moves and reports alone: print anything else to std::cerr.
int main() {
    std::ios::sync_with_stdio(false);
    const char* given = std::getenv("ARENA_PARAMS");
    Json params = Json::parse(given ? given : "{}");
    if (params.has("take_boxes")) take_boxes = params["take_boxes"].is_true();

    std::cout << "ready" << std::endl;
    for (std::string line; std::getline(std::cin, line);) {
        Json gamestate = Json::parse(line);
        int move = calculate_move(gamestate);
        std::cout << Board(gamestate).line(move) << std::endl;
    }
}
