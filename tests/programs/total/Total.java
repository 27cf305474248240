import java.util.Scanner;

public class Total {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        long total = 0;
        for (int n = in.nextInt(); n > 0; n--) {
            long x = in.nextLong();
            total += x;
        }
        System.out.println(total);
    }
}
