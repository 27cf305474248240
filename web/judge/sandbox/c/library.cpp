// The compiler's own libc++ was built without optimisation, so its strings and streams are many times slower than
// g++'s. These are the same templates, optimised, and are linked in its place.
#include <istream>
#include <locale>
#include <ostream>
#include <string>

template class std::basic_string<char>;
template class std::basic_streambuf<char>;
template class std::basic_istream<char>;
template class std::basic_ostream<char>;
template struct std::__num_get<char>;
template struct std::__num_put<char>;
template class std::num_get<char>;
template class std::num_put<char>;
