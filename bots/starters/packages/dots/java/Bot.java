import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A Dots and Boxes bot. It takes a box if it can, or else draws any line: make it cleverer. */
public class Bot {
    static final Json PARAMS = Json.parse(System.getenv().getOrDefault("ARENA_PARAMS", "{}"));
    static final boolean TAKE_BOXES =
            !PARAMS.has("take_boxes") || PARAMS.get("take_boxes").isTrue();
    static final Random RANDOM = new Random();

    // This is called on each of your turns. Return the line that you want to draw.
    //
    // A dot is {x, y}, counted from {0, 0} at the top left: x goes across and y goes down.
    // A move is two neighbouring dots, like {{0, 0}, {1, 0}}.
    static int[][] calculateMove(Json gamestate) {
        if (TAKE_BOXES) {
            // A box is [its four sides, its owner], and a side is [dot, dot, whether it is drawn].
            for (Json box : gamestate.get("Squares").items) {
                List<int[][]> missing = new ArrayList<>();
                for (Json side : box.get(0).items) {
                    if (!side.get(2).isTrue()) missing.add(moveOf(side));
                }
                if (missing.size() == 1) return missing.get(0);
            }
        }

        // Next step: never draw a box's third side if you can help it, or your opponent takes it.

        // A line is [dot, dot, its owner], and the owner is -1 until somebody draws it.
        List<int[][]> moves = new ArrayList<>();
        for (Json line : gamestate.get("Grid").items) {
            if (line.get(2).integer() == -1) moves.add(moveOf(line));
        }
        return moves.get(RANDOM.nextInt(moves.size()));
    }

    // In a gamestate, a line starts with its two dots, like [[0, 0], [1, 0], ...].
    static int[][] moveOf(Json line) {
        return new int[][] {dotOf(line.get(0)), dotOf(line.get(1))};
    }

    static int[] dotOf(Json dot) {
        return new int[] {dot.get(0).integer(), dot.get(1).integer()};
    }

    // The arena sends one gamestate a line, and reads one move a line.
    // So System.out is for moves alone: print anything else to System.err.
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        System.out.println("ready");
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(Arrays.deepToString(calculateMove(Json.parse(line))));
        }
    }
}
