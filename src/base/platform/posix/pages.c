#include "base/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void *system_zeros(size_t size) {
    return calloc(1, size);
}

void *system_aligned(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}

void *system_resize(void *block, size_t size) {
    return realloc(block, size);
}

void system_free(void *block) {
    free(block);
}

static void *map_zeros(void *at, size_t size, int flags) {
    void *pages =
        mmap(at, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE | flags, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *pages_reserve(size_t size) {
#ifdef __EMSCRIPTEN__
    (void)size;
    return NULL;
#else
    return map_zeros(NULL, size, 0);
#endif
}

void pages_prefer_huge(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t before = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - before, size + before, MADV_HUGEPAGE);
#else
    (void)memory, (void)size;
#endif
}

void pages_forget(void *pages, size_t offset, size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t start = (offset + page - 1) / page * page;
    if (start < size) map_zeros((char *)pages + start, size - start, MAP_FIXED);
}

void pages_release(void *pages, size_t size) {
    munmap(pages, size);
}
