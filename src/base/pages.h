// The part of platform.h that deals in memory. It stands apart because lists, which the rest uses, need it.
#pragma once

#include <stddef.h>

// Not zeroed, and given back by `free`; NULL if there is not that much. `size` is a multiple of `alignment`.
void *memory_aligned(size_t alignment, size_t size);

// Zeroed address space that costs memory only where it is touched; NULL if there is not that much.
void *pages_reserve(size_t size);
// A hint for megabytes that will be read in no order.
void pages_prefer_huge(void *memory, size_t size);
// Gives the memory from `offset` on back to the system; it reads as zeros afterwards.
void pages_forget(void *pages, size_t offset, size_t size);
void pages_release(void *pages, size_t size);
