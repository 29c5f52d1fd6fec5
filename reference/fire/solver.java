// Fire and the runner advance in turns, and each cell is taken once. O(RC).
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.StringTokenizer;

public class Main {
    static final int[] DR = {-1, 1, 0, 0};
    static final int[] DC = {0, 0, -1, 1};

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int rows = Integer.parseInt(new StringTokenizer(in.readLine()).nextToken());
        char[][] maze = new char[rows][];
        for (int r = 0; r < rows; r++) maze[r] = in.readLine().toCharArray();
        System.out.println(fewestMinutes(maze));
    }

    static String fewestMinutes(char[][] maze) {
        ArrayDeque<int[]> fire = find(maze, 'F');
        ArrayDeque<int[]> runner = find(maze, 'J');
        for (int minute = 1; !runner.isEmpty(); minute++) {
            advance(maze, fire);
            if (advance(maze, runner)) return Integer.toString(minute);
        }
        return "IMPOSSIBLE";
    }

    static ArrayDeque<int[]> find(char[][] maze, char symbol) {
        ArrayDeque<int[]> cells = new ArrayDeque<>();
        for (int r = 0; r < maze.length; r++) {
            for (int c = 0; c < maze[r].length; c++) {
                if (maze[r][c] == symbol) cells.add(new int[] {r, c});
            }
        }
        return cells;
    }

    /** Moves the front one cell on, and says whether it has left the maze. */
    static boolean advance(char[][] maze, ArrayDeque<int[]> front) {
        boolean isOut = false;
        for (int left = front.size(); left > 0; left--) {
            int[] cell = front.poll();
            for (int d = 0; d < 4; d++) {
                int r = cell[0] + DR[d], c = cell[1] + DC[d];
                if (r < 0 || r >= maze.length || c < 0 || c >= maze[r].length) {
                    isOut = true;
                } else if (maze[r][c] == '.') {
                    maze[r][c] = '#';
                    front.add(new int[] {r, c});
                }
            }
        }
        return isOut;
    }
}
