import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * A board on which moves are made and taken back quickly. You need not change this file.
 *
 * <p>A move is a line's number: the horizontal lines come first, then the vertical ones, row by
 * row. Player 0 is you, and player 1 is your opponent.
 */
class Board {
    int turn = 0;
    final int[] scores = new int[2];

    private final int columns;
    private final int horizontal;
    private final BitSet open = new BitSet();
    private final int[][] beside; // for each line, its one or two boxes
    private final int[] openSides; // for each box
    private final Deque<Integer> history = new ArrayDeque<>();

    Board(Json gamestate) {
        columns = gamestate.get("Dimensions").get(0).integer() - 1;
        horizontal = columns * gamestate.get("Dimensions").get(1).integer();
        beside = new int[gamestate.get("Grid").items.size()][];
        // A box is [its four sides, its owner], and a side is [dot, dot, whether it is drawn].
        List<Json> boxes = gamestate.get("Squares").items;
        openSides = new int[boxes.size()];
        for (int box = 0; box < boxes.size(); box++) {
            for (Json side : boxes.get(box).get(0).items) {
                int move = move(side);
                int[] known = beside[move];
                beside[move] = known == null ? new int[] {box} : new int[] {known[0], box};
                open.set(move, !side.get(2).isTrue());
                if (open.get(move)) openSides[box]++;
            }
            if (openSides[box] == 0) scores[boxes.get(box).get(1).integer()]++;
        }
    }

    /** How long you still have for this turn, in milliseconds. */
    static long millisecondsLeft(Json gamestate) {
        return gamestate.get("ResponseDeadline").longInteger() - System.currentTimeMillis();
    }

    /** Draws a line. A capture keeps the turn. */
    void push(int move) {
        if (!open.get(move)) throw new IllegalArgumentException("Move " + move + " is not legal.");
        open.clear(move);
        int taken = 0;
        for (int box : beside[move]) if (--openSides[box] == 0) taken++;
        scores[turn] += taken;
        if (taken == 0) turn = 1 - turn;
        history.push(move);
    }

    /** Takes back the last move that was pushed, and returns it. */
    int pop() {
        int move = history.pop();
        open.set(move);
        int taken = 0;
        for (int box : beside[move]) if (openSides[box]++ == 0) taken++;
        if (taken == 0) turn = 1 - turn;
        scores[turn] -= taken;
        return move;
    }

    boolean isOver() { return open.isEmpty(); }

    /** The boxes of the side to move, minus the other side's. */
    int lead() { return scores[turn] - scores[1 - turn]; }

    /** A key for a HashMap. The open lines alone decide what is still to be won. */
    BitSet openLines() { return (BitSet) open.clone(); }

    List<Integer> legalMoves() { return movesBeside(0, false); }

    /** The moves that complete a box. */
    List<Integer> captures() { return movesBeside(1, true); }

    /** The moves that give no box a third side. */
    List<Integer> safeMoves() { return movesBeside(2, false); }

    /** A move as two dots, like {{0, 0}, {1, 0}}. x goes across and y goes down. */
    int[][] line(int move) {
        int down = move < horizontal ? 0 : 1;
        int place = move - down * horizontal;
        int x = place % (columns + down);
        int y = place / (columns + down);
        return new int[][] {{x, y}, {x + 1 - down, y + down}};
    }

    /** The move for a line of a gamestate. */
    int move(Json line) {
        int x = line.get(0).get(0).integer();
        int y = line.get(0).get(1).integer();
        boolean isAcross = y == line.get(1).get(1).integer();
        return isAcross ? y * columns + x : horizontal + y * (columns + 1) + x;
    }

    /** The open lines that are, or are not, beside a box with so many open sides. */
    private List<Integer> movesBeside(int sides, boolean isWanted) {
        List<Integer> moves = new ArrayList<>();
        for (int move = open.nextSetBit(0); move >= 0; move = open.nextSetBit(move + 1)) {
            boolean isBeside = false;
            for (int box : beside[move]) isBeside |= openSides[box] == sides;
            if (isBeside == isWanted) moves.add(move);
        }
        return moves;
    }
}
