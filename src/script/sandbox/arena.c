#include "script/sandbox/arena.h"

#include <string.h>

#include "base/list.h"
#include "base/platform.h"

// Sizes go up in steps of 8 to SMALL_LIMIT, and then in four steps to each doubling.
enum { SMALL_LIMIT = 256, SMALL_CLASSES = SMALL_LIMIT / 8, CLASSES = SMALL_CLASSES + 4 * 40 };

// A duel stays within this, and should not pay for clearing a huge page.
enum { SMALL_HEAP = 4 << 20 };

typedef union Header {
    uint64_t serial;
    union Header *next_free;
} Header;

struct Arena {
    size_t capacity, high_water, in_use;
    uint64_t serial;
    Header *free_blocks[CLASSES];
};

// The class of a block for `size` bytes, and in `rounded` what a block of that class takes.
static inline size_t size_class(size_t size, size_t *rounded) {
    size += sizeof(Header);
    if (size <= SMALL_LIMIT) {
        *rounded = (size + 7) / 8 * 8;
        return *rounded / 8 - 1;
    }
    size_t index = SMALL_CLASSES, floor = SMALL_LIMIT;
    for (; floor * 2 < size; floor *= 2)
        index += 4;
    size_t quarters = (size - floor - 1) / (floor / 4);
    *rounded = floor + (quarters + 1) * (floor / 4);
    return index + quarters;
}

Arena *arena_create(size_t capacity) {
    Arena *arena = pages_reserve(capacity);
    if (!arena) return NULL;
    if (capacity > SMALL_HEAP) pages_prefer_huge((char *)arena + SMALL_HEAP, capacity - SMALL_HEAP);
    arena->capacity = capacity;
    arena->high_water = sizeof *arena;
    return arena;
}

void arena_destroy(Arena *arena) {
    if (arena) pages_release(arena, arena->capacity);
}

static inline void *take_block(Arena *arena, size_t size) {
    size_t rounded = 0;
    Header **free_list = &arena->free_blocks[size_class(size, &rounded)];
    Header *header = *free_list;
    if (header) {
        *free_list = header->next_free;
        __builtin_prefetch(header->next_free, 1);
    } else {
        if (rounded > arena->capacity - arena->high_water) return NULL;
        header = (Header *)((char *)arena + arena->high_water);
        arena->high_water += rounded;
    }
    arena->in_use += rounded;
    header->serial = ++arena->serial;
    return header + 1;
}

static inline void give_back(Arena *arena, void *block, size_t size) {
    size_t rounded = 0;
    Header **free_list = &arena->free_blocks[size_class(size, &rounded)];
    Header *header = (Header *)block - 1;
    header->next_free = *free_list;
    *free_list = header;
    arena->in_use -= rounded;
}

void *arena_resize(Arena *arena, void *block, size_t old_size, size_t new_size) {
    if (new_size == 0) {
        if (block) give_back(arena, block, old_size);
        return NULL;
    }
    if (new_size > arena->capacity) return NULL;
    size_t unused = 0;
    if (block && size_class(old_size, &unused) == size_class(new_size, &unused)) return block;
    void *moved = take_block(arena, new_size);
    if (!block || !moved) return moved;
    memcpy(moved, block, old_size < new_size ? old_size : new_size);
    give_back(arena, block, old_size);
    return moved;
}

size_t arena_bytes_in_use(const Arena *arena) {
    return arena->in_use;
}

uint64_t arena_serial_of(const Arena *arena, const void *block) {
    uintptr_t offset = (uintptr_t)block - (uintptr_t)arena;
    return offset >= sizeof *arena && offset < arena->high_water ? ((const Header *)block - 1)->serial : 0;
}

uint64_t arena_last_serial(const Arena *arena) {
    return arena->serial;
}

void arena_save(const Arena *arena, ArenaCopy *copy) {
    copy->bytes = realloc(copy->bytes, arena->high_water);
    if (!copy->bytes) memory_run_out();
    copy->size = arena->high_water;
    memcpy(copy->bytes, arena, copy->size);
}

void arena_restore(Arena *arena, const ArenaCopy *copy) {
    // Undoing a script that ran away with memory should give that memory back.
    if (arena->high_water > 2 * copy->size) pages_forget(arena, copy->size, arena->high_water);
    memcpy(arena, copy->bytes, copy->size);
}
