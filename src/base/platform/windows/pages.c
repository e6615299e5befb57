#include "base/pages.h"

#include <malloc.h>
#include <string.h>

#include "base/memory.h"

// One alignment for all, since a block must be resized with the one that it was made with.
void *system_zeros(size_t size) {
    void *block = _aligned_malloc(size, CACHE_LINE);
    return block ? memset(block, 0, size) : NULL;
}

void *system_aligned(size_t alignment, size_t size) {
    return alignment <= CACHE_LINE ? _aligned_malloc(size, CACHE_LINE) : NULL;
}

void *system_resize(void *block, size_t size) {
    return _aligned_realloc(block, size, CACHE_LINE);
}

void system_free(void *block) {
    _aligned_free(block);
}

// Windows counts address space that may be written as memory in use. So none is reserved, and nothing is ever
// given to the other three.
void *pages_reserve(size_t size) {
    (void)size;
    return NULL;
}

void pages_prefer_huge(void *memory, size_t size) {
    (void)memory, (void)size;
}

void pages_forget(void *pages, size_t offset, size_t size) {
    (void)pages, (void)offset, (void)size;
}

void pages_release(void *pages, size_t size) {
    (void)pages, (void)size;
}
