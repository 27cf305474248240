// GNU's header of everything. gridwalk/prelude.h, which comes before each C++ file, has already included it all.
