// The part of platform.h that deals in memory. It stands apart because lists, which the rest uses, need it.
#pragma once

#include <stddef.h>

// As calloc, aligned_alloc, realloc and free, which not every system lets one mix.
void *system_zeros(size_t size);
void *system_aligned(size_t alignment, size_t size);
void *system_resize(void *block, size_t size);
void system_free(void *block);

// Zeroed address space that costs memory only where it is touched; NULL if the system has no such thing, or
// not that much.
void *pages_reserve(size_t size);
// A hint for megabytes that will be read in no order.
void pages_prefer_huge(void *memory, size_t size);
// Gives the memory from `offset` on back to the system; it reads as zeros afterwards.
void pages_forget(void *pages, size_t offset, size_t size);
void pages_release(void *pages, size_t size);
