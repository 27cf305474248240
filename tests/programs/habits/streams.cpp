// Ways to read, mixed on one input. The page has its own code behind `cin` and its own build of the strings.
#include <bits/stdc++.h>
using namespace std;

int main() {
  int first = cin.peek(), two, rest;
  char digit = cin.get();
  cin.unget();
  scanf("%2d", &two);
  cin >> rest;
  cin.ignore();
  cin.putback('-');
  double number;
  cin >> number;
  int space = getchar();
  string line, none = "kept";
  getline(cin, line);
  cout << first << ' ' << digit << ' ' << two << ' ' << rest << ' ' << fixed << setprecision(2) << number << ' ' << space
       << ' ' << setw(8) << left << line << '|' << cin.eof() << endl;
  cout << bool(cin >> none) << cin.eof() << none << ' ' << cin.peek() << ' ' << getchar() << endl;

  stringstream words("ff 12.5e1 true");
  long long hexadecimal;
  bool truth;
  words >> hex >> hexadecimal >> number >> boolalpha >> truth;
  while (line.size() < 100) line = line.substr(1) + to_string(hexadecimal++) + line;
  cout << line.replace(2, 3, "<>").insert(0, 2, '#') << ' ' << line.rfind("255") << ' ' << number << ' ' << truth << endl;
}
