using System;

class Total {
    static void Main() {
        Console.ReadLine();
        long total = 0;
        foreach (long x in Array.ConvertAll(Console.ReadLine().Trim().Split(' '), long.Parse)) total += x;
        Console.WriteLine(total);
    }
}
