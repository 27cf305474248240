// Stands in front of libc++'s header, and replaces its `pop_heap`.
#pragma once
#define pop_heap __libcxx_pop_heap
#include_next <__algorithm/pop_heap.h>
#undef pop_heap
#include <gridwalk/order.h>
_GRIDWALK_REPLACE(pop_heap, __pop)
