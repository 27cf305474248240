// Sorting and heaps that leave equal items in the same order as GNU's library, on which accepted programs rely.
#pragma once
#include <__algorithm/iter_swap.h>
#include <__iterator/iterator_traits.h>
#include <__utility/move.h>

namespace __gridwalk {
// Sinks a hole to a leaf, by the right child unless that is the less, then lets the item rise from there.
template <class _It, class _Item, class _Less>
constexpr void __settle(_It __heap, long __top, long __size, _Item __item, _Less& __less) {
  long __hole = __top;
  for (long __child; (__child = 2 * __hole + 1) < __size; __hole = __child) {
    if (__child + 1 < __size && !__less(*(__heap + (__child + 1)), *(__heap + __child))) ++__child;
    *(__heap + __hole) = std::move(*(__heap + __child));
  }
  for (long __up; __hole > __top && __less(*(__heap + (__up = (__hole - 1) / 2)), __item); __hole = __up)
    *(__heap + __hole) = std::move(*(__heap + __up));
  *(__heap + __hole) = std::move(__item);
}

template <class _It>
using __item_of = typename std::iterator_traits<_It>::value_type;

template <class _It, class _Less>
constexpr void __pop(_It __first, _It __last, _Less& __less) {
  if (__last - __first < 2) return;
  __item_of<_It> __item = std::move(*--__last);
  *__last = std::move(*__first);
  __gridwalk::__settle(__first, 0, __last - __first, std::move(__item), __less);
}

template <class _It, class _Less>
constexpr void __heapify(_It __first, _It __last, _Less& __less) {
  for (long __size = __last - __first, __top = __size / 2; __top--;)
    __gridwalk::__settle(__first, __top, __size, __item_of<_It>(std::move(*(__first + __top))), __less);
}

// Quicksort about a median of three, down to runs of 16. Past its depth, heapsort takes over.
template <class _It, class _Less>
constexpr void __split(_It __first, _It __last, int __depth, _Less& __less) {
  while (__last - __first > 16) {
    if (!__depth--) {
      for (__gridwalk::__heapify(__first, __last, __less); __last != __first; --__last)
        __gridwalk::__pop(__first, __last, __less);
      return;
    }
    _It __a = __first + 1, __b = __first + (__last - __first) / 2, __c = __last - 1;
    std::iter_swap(__first, __less(*__a, *__b) ? (__less(*__b, *__c) ? __b : __less(*__a, *__c) ? __c : __a)
                                               : (__less(*__a, *__c) ? __a : __less(*__b, *__c) ? __c : __b));
    for (__c = __last;; std::iter_swap(__a, __c), ++__a) {
      while (__less(*__a, *__first)) ++__a;
      for (--__c; __less(*__first, *__c);) --__c;
      if (!(__a < __c)) break;
    }
    __gridwalk::__split(__a, __last, __depth, __less);
    __last = __a;
  }
}

template <class _It, class _Less>
constexpr void __sort(_It __first, _It __last, _Less& __less) {
  if (__last - __first < 2) return;
  __gridwalk::__split(__first, __last, 2 * (31 - __builtin_clz(__last - __first)), __less);
  for (_It __next = __first + 1; __next != __last; ++__next) {
    bool __least = __next - __first < 16 && __less(*__next, *__first);
    __item_of<_It> __item = std::move(*__next);
    _It __hole = __next;
    for (_It __before = __hole; __hole != __first && (--__before, __least || __less(__item, *__before)); --__hole)
      *__hole = std::move(*__before);
    *__hole = std::move(__item);
  }
}
}  // namespace __gridwalk

#define _GRIDWALK_REPLACE(__name, __ours)                                              \
  _LIBCPP_BEGIN_NAMESPACE_STD                                                          \
  template <class _It, class _Less = __less<>>                                         \
  constexpr void __name(_It __first, _It __last, _Less __comp = _Less()) {             \
    __gridwalk::__ours(__first, __last, __comp);                                       \
  }                                                                                    \
  _LIBCPP_END_NAMESPACE_STD
