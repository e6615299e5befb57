// Allocation, which never returns NULL. What scripts can ask for is capped elsewhere, so a failure here means
// that the machine is out of memory. That ends the program, unless a game has lent this thread a heap.
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

enum { CACHE_LINE = 64 };

_Noreturn void memory_run_out(void);
// Zeroed.
void *memory_new(size_t size);
// Not zeroed, and starts on a cache line. `size` is a whole number of those.
void *memory_new_lines(size_t size);
// What is added is not zeroed. `block` may be NULL.
void *memory_resize(void *block, size_t old_size, size_t size);
void memory_free(void *block);
char *memory_copy_string(const char *string);

// A game's allocator. It keeps a list of its blocks, so that work which was abandoned halfway leaks nothing.
typedef struct {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *block, size_t size);
    void *context;
    jmp_buf *escape; // where a failure goes
    struct Block *blocks;
    void (*drop)(void *held);
    void *held;
} Heap;

// Makes it this thread's, or with NULL goes back to the C library's. Returns the one before.
Heap *memory_use(Heap *heap);
bool memory_is_lent(void);
// Until it is called with NULL, a failure first drops this one thing that is not in the heap, such as a file.
void memory_hold(void (*drop)(void *held), void *held);
void heap_free_all(Heap *heap);
