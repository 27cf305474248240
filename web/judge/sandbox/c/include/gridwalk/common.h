// What C and C++ programs both find on a 64-bit Linux judge. dialect.ts sends their calls here.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
struct _IO_FILE;
char *gets(char *);
int __gridwalk_scanf(const char *, ...);
int __gridwalk_fscanf(struct _IO_FILE *, const char *, ...);
int __gridwalk_sscanf(const char *, const char *, ...);
// Prints to the text if there is one, else to the file, else to standard output.
int __gridwalk_print(struct _IO_FILE *, char *, __SIZE_TYPE__, const char *, ...);
#ifdef __cplusplus
}
#endif

// There each argument of printf takes 8 bytes, so `%d` prints a small `long long` and `%lld` prints a size.
#define _GRIDWALK_SLOT static inline __attribute__((overloadable, always_inline, nodebug))
#define _GRIDWALK_WIDEN(_From, _To) _GRIDWALK_SLOT _To __gridwalk_slot(_From __x) { return (_To)__x; }
_GRIDWALK_WIDEN(int, long long)
_GRIDWALK_WIDEN(unsigned, long long)
_GRIDWALK_WIDEN(long, long long)
_GRIDWALK_WIDEN(unsigned long, long long)
_GRIDWALK_WIDEN(long long, long long)
_GRIDWALK_WIDEN(unsigned long long, long long)
_GRIDWALK_WIDEN(const void *, long long)
_GRIDWALK_WIDEN(double, double)
_GRIDWALK_WIDEN(float, double)
_GRIDWALK_WIDEN(long double, long double)

#ifdef __cplusplus
#define _GRIDWALK_PRINT(__file, __text, __room) \
  { return __gridwalk_print(__file, __text, __room, __format, __gridwalk_slot(__values)...); }
int __gridwalk_printf(const char *__format, auto... __values) _GRIDWALK_PRINT(0, 0, 0)
int __gridwalk_fprintf(_IO_FILE *__file, const char *__format, auto... __values) _GRIDWALK_PRINT(__file, 0, 0)
int __gridwalk_sprintf(char *__text, const char *__format, auto... __values) _GRIDWALK_PRINT(0, __text, 1 << 30)
int __gridwalk_snprintf(char *__text, __SIZE_TYPE__ __room, const char *__format, auto... __values)
    _GRIDWALK_PRINT(0, __text ? __text : (char *)"", __room)
#else
// Each rescan takes one more argument.
#define _GRIDWALK_CALL ()
#define _GRIDWALK_NEXT() _GRIDWALK_EACH
#define _GRIDWALK_EACH(x, ...) , __gridwalk_slot(x) __VA_OPT__(_GRIDWALK_NEXT _GRIDWALK_CALL(__VA_ARGS__))
#define _GRIDWALK_SCAN1(...) __VA_ARGS__
#define _GRIDWALK_SCAN2(...) _GRIDWALK_SCAN1(_GRIDWALK_SCAN1(_GRIDWALK_SCAN1(_GRIDWALK_SCAN1(__VA_ARGS__))))
#define _GRIDWALK_SCAN3(...) _GRIDWALK_SCAN2(_GRIDWALK_SCAN2(_GRIDWALK_SCAN2(_GRIDWALK_SCAN2(__VA_ARGS__))))
#define _GRIDWALK_PRINT(file, text, room, format, ...) \
  __gridwalk_print(file, text, room, format __VA_OPT__(_GRIDWALK_SCAN3(_GRIDWALK_EACH(__VA_ARGS__))))
#define __gridwalk_printf(...) _GRIDWALK_PRINT(0, 0, 0, __VA_ARGS__)
#define __gridwalk_fprintf(file, ...) _GRIDWALK_PRINT(file, 0, 0, __VA_ARGS__)
#define __gridwalk_sprintf(text, ...) _GRIDWALK_PRINT(0, text, 1 << 30, __VA_ARGS__)
#define __gridwalk_snprintf(text, room, ...) _GRIDWALK_PRINT(0, (text) ?: "", room, __VA_ARGS__)
#endif
