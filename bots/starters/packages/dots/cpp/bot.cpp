// A Dots and Boxes bot. It takes a box if it can, or else draws any line: make it cleverer.
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#include "json.hpp"

// A move joins two neighbouring dots. They are counted from (0, 0) at the top left:
// x goes across and y goes down.
struct Move {
    int x1, y1, x2, y2;
};

bool take_boxes = true;
std::mt19937 random_numbers{std::random_device{}()};

// In a gamestate, a line starts with its two dots, like [[0, 0], [1, 0], ...].
Move move_of(const Json& line) {
    return {line[0][0].integer(), line[0][1].integer(), line[1][0].integer(), line[1][1].integer()};
}

// This is called on each of your turns. Return the line that you want to draw.
Move calculate_move(const Json& gamestate) {
    if (take_boxes) {
        // A box is [its four sides, its owner], and a side is [dot, dot, whether it is drawn].
        for (const Json& box : gamestate["Squares"].items) {
            std::vector<Move> missing;
            for (const Json& side : box[0].items) {
                if (!side[2].is_true()) missing.push_back(move_of(side));
            }
            if (missing.size() == 1) return missing[0];
        }
    }

    // Next step: never draw a box's third side if you can help it, or your opponent takes that box.

    // A line is [dot, dot, its owner], and the owner is -1 until somebody draws it.
    std::vector<Move> moves;
    for (const Json& line : gamestate["Grid"].items) {
        if (line[2].integer() == -1) moves.push_back(move_of(line));
    }
    return moves[random_numbers() % moves.size()];
}

// The arena sends one gamestate a line, and reads one move a line.
// So std::cout is for moves alone: print anything else to std::cerr.
int main() {
    std::ios::sync_with_stdio(false);
    const char* given = std::getenv("ARENA_PARAMS");
    Json params = Json::parse(given ? given : "{}");
    if (params.has("take_boxes")) take_boxes = params["take_boxes"].is_true();

    std::cout << "ready" << std::endl;
    for (std::string line; std::getline(std::cin, line);) {
        auto [x1, y1, x2, y2] = calculate_move(Json::parse(line));
        std::cout << "[[" << x1 << "," << y1 << "],[" << x2 << "," << y2 << "]]" << std::endl;
    }
}
