# Prints one input for a seed.
import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 100)
print(n)
print(*[random.randint(-1000, 1000) for _ in range(n)])
