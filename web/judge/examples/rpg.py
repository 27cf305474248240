# This program has one mistake.
import sys

lines = sys.stdin.read().splitlines()
n, m = map(int, lines[0].split())
grid = {(r, c): lines[r][c - 1] for r in range(1, n + 1) for c in range(1, m + 1)}
things = {(int(r), int(c)): rest for r, c, *rest in map(str.split, lines[n + 2 :])}
at = start = next(cell for cell in grid if grid[cell] == "@")
grid[start] = "."
level, hp, exp, turns = 1, 20, 0, 0
gear, worn = {"W": 0, "A": 0}, set()
result = "Press any key to continue."


def fight(attack, defence, health, boss):
    global hp
    power = 2 * level + gear["W"]
    factor = (3 if "DX" in worn else 2) if "CO" in worn else 1
    shielded = boss and "HU" in worn
    if shielded:
        hp = 15 + 5 * level
    while hp > 0:
        health -= max(1, factor * power - defence)
        if health <= 0:
            return True
        if not shielded:
            hp -= max(1, attack - 2 * level - gear["A"])
        factor, shielded = 1, False
    return False


for command in lines[n + 1]:
    turns += 1
    dr, dc = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}[command]
    if grid.get((at[0] + dr, at[1] + dc), "#") != "#":
        at = at[0] + dr, at[1] + dc
    cell, killer = grid[at], "SPIKE TRAP"
    if cell == "^":
        hp -= 1 if "DX" in worn else 5
    elif cell == "B":
        grid[at] = "."
        kind, content = things[at]
        if kind != "O":
            gear[kind] = int(content)
        elif len(worn) < 4:
            worn.add(content)
    elif cell in "&M":
        killer = things[at][0]
        attack, defence, health, reward = map(int, things[at][1:])
        if fight(attack, defence, health, cell == "M"):
            grid[at] = "."
            if "HR" in worn:
                hp += 3
            exp += reward * 6 // 5 if "EX" in worn else reward
            if exp >= 5 * level:
                level, exp = level + 1, 0
                hp = 15 + 5 * level
            if cell == "M":
                result = "YOU WIN!"
                break
    if hp <= 0:
        if "RE" not in worn:
            result = f"YOU HAVE BEEN KILLED BY {killer}.."
            break
        worn.remove("RE")
        hp, at = 15 + 5 * level, start

if hp > 0:
    grid[at] = "@"
for r in range(1, n + 1):
    print("".join(grid[r, c] for c in range(1, m + 1)))
print("Passed Turns :", turns)
print("LV :", level)
print(f"HP : {max(hp, 0)}/{15 + 5 * level}")
print(f"ATT : {2 * level}+{gear['W']}")
print(f"DEF : {2 * level}+{gear['A']}")
print(f"EXP : {exp}/{5 * level}")
print(result)
