fun main() {
    readln()
    var total = 0L
    for (x in readln().trim().split(" ").map { it.toLong() }) total += x
    println(total)
}
