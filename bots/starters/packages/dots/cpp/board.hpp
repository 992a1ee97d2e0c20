// A board on which moves are made and taken back quickly. You need not change this file.
#pragma once

#include <array>
#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

#include "json.hpp"

// How long you still have for this turn, in milliseconds.
inline double milliseconds_left(const Json& gamestate) {
    auto now = std::chrono::system_clock::now().time_since_epoch();
    double now_ms = std::chrono::duration<double, std::milli>(now).count();
    return gamestate["ResponseDeadline"].number - now_ms;
}

// A move is a line's number: the horizontal lines come first, then the vertical ones, row by row.
// Player 0 is you, and player 1 is your opponent.
class Board {
public:
    int turn = 0;
    std::array<int, 2> scores{};

    explicit Board(const Json& gamestate)
        : columns(gamestate["Dimensions"][0].integer() - 1),
          horizontal(columns * gamestate["Dimensions"][1].integer()),
          is_open(gamestate["Grid"].items.size()),
          beside(is_open.size()) {
        // A box is [its four sides, its owner], and a side is [dot, dot, whether it is drawn].
        for (const Json& box : gamestate["Squares"].items) {
            int missing = 0;
            for (const Json& side : box[0].items) {
                int number = move(side);
                beside[number].push_back(open_sides.size());
                is_open[number] = !side[2].is_true();
                missing += is_open[number];
            }
            open_sides.push_back(missing);
            if (!missing) scores[box[1].integer()]++;
        }
    }

    // Draws a line. A capture keeps the turn.
    void push(int move) {
        if (!is_open.at(move)) throw std::invalid_argument(line(move) + " is already drawn.");
        is_open[move] = false;
        int taken = 0;
        for (int box : beside[move]) taken += --open_sides[box] == 0;
        scores[turn] += taken;
        if (!taken) turn = 1 - turn;
        history.push_back(move);
    }

    // Takes back the last move that was pushed, and returns it.
    int pop() {
        if (history.empty()) throw std::out_of_range("There is no move to take back.");
        int move = history.back(), taken = 0;
        history.pop_back();
        is_open[move] = true;
        for (int box : beside[move]) taken += open_sides[box]++ == 0;
        if (!taken) turn = 1 - turn;
        scores[turn] -= taken;
        return move;
    }

    bool is_over() const { return scores[0] + scores[1] == static_cast<int>(open_sides.size()); }
    // The boxes of the side to move, minus the other side's.
    int lead() const { return scores[turn] - scores[1 - turn]; }
    // A key for a std::unordered_map. The open lines alone decide what is still to be won.
    const std::vector<bool>& open_lines() const { return is_open; }

    std::vector<int> legal_moves() const { return moves_beside(0, false); }
    // The moves that complete a box.
    std::vector<int> captures() const { return moves_beside(1, true); }
    // The moves that give no box a third side.
    std::vector<int> safe_moves() const { return moves_beside(2, false); }

    // A move as the arena wants it, like [[0,0],[1,0]]. x goes across and y goes down.
    std::string line(int move) const {
        bool is_across = move < horizontal;
        int place = is_across ? move : move - horizontal, width = columns + !is_across;
        int x = place % width, y = place / width;
        return "[" + dot(x, y) + "," + dot(x + is_across, y + !is_across) + "]";
    }

    // The move for a line of a gamestate.
    int move(const Json& line) const {
        int x = line[0][0].integer(), y = line[0][1].integer();
        return y == line[1][1].integer() ? y * columns + x : horizontal + y * (columns + 1) + x;
    }

private:
    int columns, horizontal;
    std::vector<bool> is_open;             // for each line
    std::vector<std::vector<int>> beside;  // for each line, its one or two boxes
    std::vector<int> open_sides;           // for each box
    std::vector<int> history;

    static std::string dot(int x, int y) {
        return "[" + std::to_string(x) + "," + std::to_string(y) + "]";
    }

    // The open lines that are, or are not, beside a box with so many open sides.
    std::vector<int> moves_beside(int sides, bool is_wanted) const {
        std::vector<int> moves;
        for (size_t move = 0; move < is_open.size(); move++) {
            bool is_beside = false;
            for (int box : beside[move]) is_beside |= open_sides[box] == sides;
            if (is_open[move] && is_beside == is_wanted) moves.push_back(move);
        }
        return moves;
    }
};
