/* Habits of C programs that were accepted under gcc on 64-bit Linux. */
#include <stdio.h>
char *gets(char *);

twice(n) { return 2 * n; }

main() {
  long n, m;
  char line[40], text[40];
  scanf("%ld %ld ", &n, &m);
  gets(line);
  sprintf(text, "%ld", n * m);
  printf("%s %s %d %d %lu %.1f\n", text, line, twice(4), n, strlen(line), 0.25f * 2);
}
