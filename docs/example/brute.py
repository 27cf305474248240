# Right, but slow: the largest sum of one or more neighbouring numbers.
n = int(input())
numbers = list(map(int, input().split()))
print(max(sum(numbers[i:j]) for j in range(n + 1) for i in range(j)))
