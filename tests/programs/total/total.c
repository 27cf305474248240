#include <stdio.h>

int main(void) {
    long long n, x, total = 0;
    scanf("%lld", &n);
    while (n--) {
        scanf("%lld", &x);
        total += x;
    }
    printf("%lld\n", total);
    return 0;
}
