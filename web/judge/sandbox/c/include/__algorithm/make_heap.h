// Stands in front of libc++'s header, and replaces its `make_heap`.
#pragma once
#define make_heap __libcxx_make_heap
#include_next <__algorithm/make_heap.h>
#undef make_heap
#include <gridwalk/order.h>
_GRIDWALK_REPLACE(make_heap, __heapify)
