import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Each input line is a regex and its items, in hex with commas. Prints a 0 or 1 for each item. */
class Search {
    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
            String[] fields = line.split(",", -1);
            Pattern regex = Pattern.compile(decode(fields[0]));
            StringBuilder found = new StringBuilder();
            for (int i = 1; i < fields.length; i++) {
                found.append(regex.matcher(decode(fields[i])).find() ? '1' : '0');
            }
            System.out.println(found);
        });
    }

    static String decode(String hex) {
        byte[] bytes = new byte[hex.length() / 2];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) Integer.parseInt(hex.substring(2 * i, 2 * i + 2), 16);
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
