#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/pages.h"

// It lies just before what the caller gets.
typedef struct Block {
    struct Block *previous, *next;
    void *start; // of all that was allocated,
    size_t size; // and its size
} Block;

enum { ALIGNMENT = 16 };

static _Thread_local Heap *lent;

Heap *memory_use(Heap *heap) {
    Heap *before = lent;
    lent = heap;
    return before;
}

bool memory_is_lent(void) {
    return lent != NULL;
}

void memory_hold(void (*drop)(void *held), void *held) {
    if (!lent) return;
    lent->drop = drop;
    lent->held = held;
}

void memory_run_out(void) {
    if (lent && lent->held) lent->drop(lent->held);
    if (lent) longjmp(*lent->escape, 1);
    fputs("spar: the machine is out of memory\n", stderr);
    _Exit(1);
}

static Block *header_of(void *block) {
    return (Block *)block - 1;
}

static void *borrow(size_t size, size_t alignment) {
    size_t whole = sizeof(Block) + alignment - 1 + size;
    char *start = lent->allocate(lent->context, whole);
    if (!start) memory_run_out();
    char *block = start + sizeof(Block);
    block += -(uintptr_t)block % alignment;
    *header_of(block) = (Block){NULL, lent->blocks, start, whole};
    if (lent->blocks) lent->blocks->previous = header_of(block);
    lent->blocks = header_of(block);
    return block;
}

static void give_back(Heap *heap, const Block *block) {
    *(block->previous ? &block->previous->next : &heap->blocks) = block->next;
    if (block->next) block->next->previous = block->previous;
    heap->release(heap->context, block->start, block->size);
}

static void *checked(void *block) {
    if (!block) memory_run_out();
    return block;
}

void *memory_new(size_t size) {
    return lent ? memset(borrow(size, ALIGNMENT), 0, size) : checked(system_zeros(size > 0 ? size : 1));
}

void *memory_new_lines(size_t size) {
    return lent ? borrow(size, CACHE_LINE) : checked(system_aligned(CACHE_LINE, size));
}

void *memory_resize(void *block, size_t old_size, size_t size) {
    if (!lent) return checked(system_resize(block, size));
    void *moved = borrow(size, ALIGNMENT);
    if (block) memcpy(moved, block, old_size < size ? old_size : size);
    memory_free(block);
    return moved;
}

void memory_free(void *block) {
    if (!lent)
        system_free(block);
    else if (block)
        give_back(lent, header_of(block));
}

char *memory_copy_string(const char *string) {
    size_t size = strlen(string) + 1;
    return memcpy(memory_new(size), string, size);
}

void heap_free_all(Heap *heap) {
    while (heap->blocks)
        give_back(heap, heap->blocks);
}
