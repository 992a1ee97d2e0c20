import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A Dots and Boxes bot. It takes a box if it can, or else gives few away: make it cleverer. */
public class Bot {
    static final Json PARAMS = Json.parse(System.getenv().getOrDefault("ARENA_PARAMS", "{}"));
    static final boolean TAKE_BOXES =
            !PARAMS.has("take_boxes") || PARAMS.get("take_boxes").isTrue();

    // Guesses the final lead of the side to move. Yours to improve: it sees only boxes on offer.
    static int evaluate(Board board) {
        List<Integer> captures = board.captures();
        if (captures.isEmpty()) return board.lead();
        board.push(captures.get(0));
        int value = evaluate(board);
        board.pop();
        return value;
    }

    // This is called on each of your turns. Return the line that you want to draw: see Board.java.
    static int[][] calculateMove(Json gamestate) {
        Board board = new Board(gamestate);
        List<Integer> captures = board.captures();
        List<Integer> moves = TAKE_BOXES && !captures.isEmpty() ? captures : board.legalMoves();
        Collections.shuffle(moves);
        int best = moves.get(0);
        if (!TAKE_BOXES) return board.line(best);

        int bestValue = Integer.MIN_VALUE;
        int nodes = 0;
        for (int move : moves) {
            board.push(move);
            int value = board.turn == 0 ? evaluate(board) : -evaluate(board); // 0 is you
            board.pop();
            nodes++;
            if (value > bestValue) {
                best = move;
                bestValue = value;
            }
            if (Board.millisecondsLeft(gamestate) < 50) break; // the answer must reach the arena
        }
        // The replay shows this with the move.
        String report = "report {\"depth\": 1, \"nodes\": %s, \"value\": %s}%n";
        System.out.printf(report, nodes, bestValue);
        return board.line(best);
    }

    // The arena sends one gamestate a line, and reads one move a line.
    // So System.out is for moves and reports alone: print anything else to System.err.
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        System.out.println("ready");
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(Arrays.deepToString(calculateMove(Json.parse(line))));
        }
    }
}
