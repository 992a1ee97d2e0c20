"""The boards and deadlines of the starters in other languages, against `bots.Board`."""

import json
import shutil
import subprocess
import time

import pytest

import arena
from bots import Board
from tests.support.bots import write
from tests.support.command import ROOT
from tests.support.needs import needs_cpp, needs_java, needs_node

# For each gamestate, these print the time left, and the board before, during and after each move.
CPP = r"""
    #include <iostream>
    #include "board.hpp"
    void show(const Board& b) {
        std::cout << b.turn << " " << b.scores[0] << " " << b.lead() << " " << b.is_over();
        for (auto moves : {b.legal_moves(), b.captures(), b.safe_moves()}) {
            for (int move : moves) std::cout << " " << move;
            std::cout << " -1";
        }
        std::cout << "\n";
    }
    int main() {
        for (std::string line; std::getline(std::cin, line);) {
            Json gamestate = Json::parse(line);
            std::cout << gamestate["ResponseDeadline"].integer() << " "
                      << (long long) milliseconds_left(gamestate) << "\n";
            Board b(gamestate);
            for (int move : b.legal_moves()) {
                b.push(move); show(b); std::cout << b.line(b.pop()) << "\n"; show(b);
            }
        }
    }
"""
JAVA = """
    import java.util.*;
    class Probe {
        static void show(Board b) {
            System.out.println(List.of(b.turn, b.scores[0], b.lead(), b.isOver() ? 1 : 0,
                b.legalMoves(), -1, b.captures(), -1, b.safeMoves(), -1));
        }
        public static void main(String[] arguments) {
            for (Scanner input = new Scanner(System.in); input.hasNextLine();) {
                Json gamestate = Json.parse(input.nextLine());
                System.out.println(gamestate.get("ResponseDeadline").longInteger() + " "
                    + Board.millisecondsLeft(gamestate));
                Board b = new Board(gamestate);
                for (int move : b.legalMoves()) {
                    b.push(move); show(b);
                    System.out.println(Arrays.deepToString(b.line(b.pop()))); show(b);
                }
            }
        }
    }
"""
JS = """
    const { Board, millisecondsLeft } = require("./board.js");
    const show = (b) => console.log(String([b.turn, b.scores[0], b.lead(), +b.isOver(),
      b.legalMoves(), -1, b.captures(), -1, b.safeMoves(), -1]));
    for (const line of require("fs").readFileSync(0, "utf8").split("\\n")) {
      const gamestate = JSON.parse(line), b = new Board(gamestate);
      console.log(`${gamestate.ResponseDeadline} ${millisecondsLeft(gamestate)}`);
      for (const move of b.legalMoves()) {
        b.push(move); show(b); console.log(String(b.line(b.pop()))); show(b);
      }
    }
"""
PROBES = {
    "cpp": ("probe.cpp", CPP, "g++ -std=c++17 -Wall -Werror -o probe probe.cpp && ./probe"),
    "java": ("Probe.java", JAVA, "javac Probe.java && java Probe"),
    "js": ("probe.js", JS, "node probe.js"),
}


def shown(board):
    moves = [*board.legal_moves(), -1, *board.captures(), -1, *board.safe_moves(), -1]
    return [board.turn, board.scores[0], board.lead, int(board.is_over), *moves]


@pytest.mark.parametrize(
    "language",
    [
        pytest.param("cpp", marks=needs_cpp),
        pytest.param("java", marks=needs_java),
        pytest.param("js", marks=needs_node),
    ],
)
def test_its_board_agrees_with_pythons_and_it_knows_the_time_left(tmp_path, language):
    folder = shutil.copytree(ROOT / "bots/starters/packages/dots" / language, tmp_path / "bot")
    name, text, command = PROBES[language]
    write(folder / name, text)
    games = [arena.play("random", "greedy", boxes=boxes, seed=2) for boxes in ("3x2", "1x3")]
    gamestates = [game.gamestate(at) for game in games for at in range(len(game.moves))]
    began, lines = time.time() * 1000, "\n".join(map(json.dumps, gamestates))
    printed = subprocess.check_output(command, shell=True, cwd=folder, input=lines, text=True)
    plain = printed.translate(str.maketrans("[],", "   ")).splitlines()
    rows = iter([list(map(int, row.split())) for row in plain])
    for gamestate in gamestates:
        deadline, left = next(rows)
        assert deadline == gamestate["ResponseDeadline"]
        assert began - 1 <= deadline - left <= time.time() * 1000
        board = Board(gamestate)
        for move in board.legal_moves():
            board.push(move)
            assert next(rows) == shown(board)
            start, end = board.line(board.pop())
            assert (next(rows), next(rows)) == ([*start, *end], shown(board))
