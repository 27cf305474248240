// Stands in front of libc++'s header, and replaces its `sort`.
#pragma once
#define sort __libcxx_sort
#include_next <__algorithm/sort.h>
#undef sort
#include <gridwalk/order.h>
_GRIDWALK_REPLACE(sort, __sort)
