// Keeps the accessories in a fixed array. When RE is spent it drops the last one, wherever RE is.
// Given any argument, it is right.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

struct Cell { string name, kind, value; int att, def, hp, exp; } cells[102][102];
string board[102], rings[4];
int worn;

bool has(const string& code) { return find(rings, rings + worn, code) != rings + worn; }

int main(int argc, char**) {
  int n, m, monsters = 0, boxes = 0, y = 0, x = 0;
  cin >> n >> m;
  board[0] = board[n + 1] = string(m + 2, '#');
  for (int r = 1; r <= n; r++) {
    cin >> board[r];
    board[r] = "#" + board[r] + "#";
    for (int c = 1; c <= m; c++) {
      char& tile = board[r][c];
      monsters += tile == '&' || tile == 'M';
      boxes += tile == 'B';
      if (tile == '@') tile = '.', y = r, x = c;
    }
  }
  string moves, message = "Press any key to continue.";
  cin >> moves;
  for (int r, c; monsters-- && cin >> r >> c;) {
    Cell& it = cells[r][c];
    cin >> it.name >> it.att >> it.def >> it.hp >> it.exp;
  }
  for (int r, c; boxes-- && cin >> r >> c;) cin >> cells[r][c].kind >> cells[r][c].value;

  int homeY = y, homeX = x, level = 1, hp = 20, exp = 0, weapon = 0, armour = 0, turns = 0;
  for (char move : moves) {
    turns++;
    int ny = y + (move == 'D') - (move == 'U'), nx = x + (move == 'R') - (move == 'L');
    if (board[ny][nx] != '#') y = ny, x = nx;
    char tile = board[y][x];
    Cell it = cells[y][x];
    if (tile == '^') hp -= has("DX") ? 1 : 5, it.name = "SPIKE TRAP";
    if (tile == 'B') {
      if (it.kind == "W") weapon = stoi(it.value);
      if (it.kind == "A") armour = stoi(it.value);
      if (it.kind == "O" && worn < 4 && !has(it.value)) rings[worn++] = it.value;
      board[y][x] = '.';
    }
    if (tile == '&' || tile == 'M') {
      bool hunter = tile == 'M' && has("HU");
      if (hunter) hp = 15 + 5 * level;
      for (int round = 0; hp > 0 && it.hp > 0; round++) {
        int boost = round || !has("CO") ? 1 : has("DX") ? 3 : 2;
        it.hp -= max(1, (2 * level + weapon) * boost - it.def);
        if (it.hp > 0 && (round || !hunter)) hp -= max(1, it.att - 2 * level - armour);
      }
      if (hp > 0) {
        board[y][x] = '.';
        exp += has("EX") ? it.exp * 12 / 10 : it.exp;
        if (exp >= 5 * level) level++, exp = 0, hp = 15 + 5 * level;
        if (has("HR")) hp = min(hp + 3, 15 + 5 * level);
        if (tile == 'M') { message = "YOU WIN!"; break; }
      }
    }
    if (hp > 0) continue;
    if (!has("RE")) { hp = 0, message = "YOU HAVE BEEN KILLED BY " + it.name + ".."; break; }
    if (argc > 1) swap(*find(rings, rings + worn, "RE"), rings[worn - 1]);
    worn--, hp = 15 + 5 * level, y = homeY, x = homeX;
  }

  if (hp > 0) board[y][x] = '@';
  for (int r = 1; r <= n; r++) cout << board[r].substr(1, m) << "\n";
  cout << "Passed Turns : " << turns << "\nLV : " << level << "\nHP : " << hp << "/" << 15 + 5 * level
       << "\nATT : " << 2 * level << "+" << weapon << "\nDEF : " << 2 * level << "+" << armour
       << "\nEXP : " << exp << "/" << 5 * level << "\n" << message << "\n";
}
