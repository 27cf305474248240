"""A right solution in contest style. It shares nothing with pysolver, and fights blow by blow."""

import sys


def main():
    lines = sys.stdin.read().split("\n")
    n, m = map(int, lines[0].split())
    grid = [list(line) for line in lines[1 : n + 1]]
    moves = lines[n + 1]
    things = {}
    for line in filter(None, lines[n + 2 :]):
        r, c, *rest = line.split()
        things[int(r) - 1, int(c) - 1] = rest
    home = y, x = next((r, c) for r in range(n) for c in range(m) if grid[r][c] == "@")
    grid[y][x] = "."
    level, hp, top, att, dfn, exp, weapon, armour, rings = 1, 20, 20, 2, 2, 0, 0, 0, []
    turns, message, alive = 0, "Press any key to continue.", True

    for move in moves:
        turns += 1
        ny, nx = y + (move == "D") - (move == "U"), x + (move == "R") - (move == "L")
        if 0 <= ny < n and 0 <= nx < m and grid[ny][nx] != "#":
            y, x = ny, nx
        tile, killer = grid[y][x], "SPIKE TRAP"
        if tile == "^":
            hp -= 1 if "DX" in rings else 5
        elif tile == "B":
            kind, value = things[y, x]
            if kind == "W":
                weapon = int(value)
            elif kind == "A":
                armour = int(value)
            elif len(rings) < 4 and value not in rings:
                rings.append(value)
            grid[y][x] = "."
        elif tile in "&M":
            killer = things[y, x][0]
            its_att, its_dfn, its_hp, its_exp = map(int, things[y, x][1:])
            shield = tile == "M" and "HU" in rings
            if shield:
                hp = top
            boost = (3 if "DX" in rings else 2) if "CO" in rings else 1
            while hp > 0:
                its_hp -= max(1, (att + weapon) * boost - its_dfn)
                if its_hp <= 0:
                    break
                hp -= 0 if shield else max(1, its_att - dfn - armour)
                boost, shield = 1, False
            if hp > 0:
                grid[y][x] = "."
                if "HR" in rings:
                    hp = min(top, hp + 3)
                exp += int(its_exp * 1.2) if "EX" in rings else its_exp
                if exp >= 5 * level:
                    level, exp, top, att, dfn = level + 1, 0, top + 5, att + 2, dfn + 2
                    hp = top
                if tile == "M":
                    message = "YOU WIN!"
                    break
        if hp <= 0:
            if "RE" not in rings:
                hp, alive, message = 0, False, f"YOU HAVE BEEN KILLED BY {killer}.."
                break
            rings.remove("RE")
            hp, (y, x) = top, home

    if alive:
        grid[y][x] = "@"
    print("\n".join(map("".join, grid)))
    print(f"Passed Turns : {turns}\nLV : {level}\nHP : {hp}/{top}")
    print(f"ATT : {att}+{weapon}\nDEF : {dfn}+{armour}\nEXP : {exp}/{5 * level}\n{message}")


if __name__ == "__main__":
    main()
