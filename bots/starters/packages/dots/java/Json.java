import java.util.ArrayList;
import java.util.List;

/** Just enough JSON to read what the arena sends. You need not change this file. */
class Json {
    double number; // also 1 for true, and 0 for false and null
    String text = ""; // with escapes such as \n left as they are
    final List<Json> items = new ArrayList<>(); // of a list, or the values of an object
    final List<String> keys = new ArrayList<>(); // of an object

    int integer() { return Math.toIntExact(longInteger()); }
    long longInteger() { return (long) number; } // for ResponseDeadline and GameId
    boolean isTrue() { return number != 0; }
    boolean has(String key) { return keys.contains(key); }
    Json get(int index) { return items.get(index); }
    Json get(String key) { return items.get(keys.indexOf(key)); }

    static Json parse(String json) {
        return new Parser(json + " ").read();
    }

    private static class Parser {
        private final String json;
        private int at;

        Parser(String json) { this.json = json; }

        Json read() {
            Json value = new Json();
            char first = next();
            int start = at++;
            if (first == '[' || first == '{') {
                while (next() != ']' && next() != '}') {
                    if (first == '{') value.keys.add(read().text);
                    value.items.add(read());
                }
                at++;
            } else if (first == '"') {
                while (json.charAt(at) != '"') at += json.charAt(at) == '\\' ? 2 : 1;
                value.text = json.substring(start + 1, at++);
            } else {
                while (" \t\r\n,]}".indexOf(json.charAt(at)) < 0) at++;
                if (first == 't') value.number = 1;
                String word = json.substring(start, at);
                if (!Character.isLetter(first)) value.number = Double.parseDouble(word);
            }
            return value;
        }

        /** The next character that is no space or separator. */
        private char next() {
            while (" \t\r\n,:".indexOf(json.charAt(at)) >= 0) at++;
            return json.charAt(at);
        }
    }
}
