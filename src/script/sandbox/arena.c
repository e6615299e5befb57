#include "script/sandbox/arena.h"

#include <string.h>

#include "base/memory.h"
#include "base/pages.h"

// Sizes go up in steps of 8 to SMALL_LIMIT, and then in four steps to each doubling.
enum { SMALL_LIMIT = 256 }; // bytes
enum { SMALL_CLASSES = SMALL_LIMIT / 8 };
enum { CLASSES = SMALL_CLASSES + 4 * 40 };

// A duel stays within this, and should not pay for clearing a huge page.
enum { SMALL_HEAP = 4 << 20 };

typedef union Header {
    uint64_t serial;
    union Header *next_free;
} Header;

// Where address space can be reserved, the first stretch is the only one. Elsewhere each adds a half.
enum { FIRST_STRETCH = 1 << 20 }; // bytes
enum { STRETCHES_MOST = 48 };

typedef struct {
    char *start;
    size_t size;
} Stretch;

// What a copy holds besides the blocks.
typedef struct {
    int stretch; // the one that new blocks come from
    size_t filled[STRETCHES_MOST], in_use;
    uint64_t serial;
    Header *free_blocks[CLASSES];
} Usage;

struct Arena {
    Usage usage;
    size_t capacity, size;
    bool is_reserved;
    int count, copied; // stretches, and how many of them a copy may need
    Stretch stretches[STRETCHES_MOST];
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

static void add_stretch(Arena *arena, char *start, size_t size) {
    arena->stretches[arena->count++] = (Stretch){start, size};
    arena->size += size;
}

Arena *arena_create(size_t capacity) {
    Arena *arena = memory_new(sizeof *arena);
    char *pages = memory_is_lent() ? NULL : pages_reserve(capacity);
    if (pages && capacity > SMALL_HEAP) pages_prefer_huge(pages + SMALL_HEAP, capacity - SMALL_HEAP);
    arena->capacity = capacity;
    arena->is_reserved = pages != NULL;
    add_stretch(arena, pages ? pages : memory_new_lines(FIRST_STRETCH), pages ? capacity : FIRST_STRETCH);
    return arena;
}

static void keep_stretches(Arena *arena, int count) {
    while (arena->count > count) {
        memory_free(arena->stretches[--arena->count].start);
        arena->size -= arena->stretches[arena->count].size;
    }
}

void arena_destroy(Arena *arena) {
    if (!arena) return;
    if (arena->is_reserved) pages_release(arena->stretches[0].start, arena->capacity);
    keep_stretches(arena, arena->is_reserved);
    memory_free(arena);
}

// Moves on to a stretch that has this much room.
static bool find_room(Arena *arena, size_t size) {
    int next = arena->usage.stretch + 1;
    while (next < arena->count && arena->stretches[next].size < size)
        next++;
    if (next == arena->count) {
        size_t left = arena->capacity - arena->size, half = arena->size / 2 < left ? arena->size / 2 : left;
        if (size > left || next == STRETCHES_MOST) return false;
        size_t whole = ((size > half ? size : half) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
        add_stretch(arena, memory_new_lines(whole), whole);
    }
    arena->usage.stretch = next;
    return true;
}

static Header *take_fresh(Arena *arena, size_t size) {
    Usage *usage = &arena->usage;
    if (size > arena->stretches[usage->stretch].size - usage->filled[usage->stretch] &&
        !find_room(arena, size))
        return NULL;
    char *fresh = arena->stretches[usage->stretch].start + usage->filled[usage->stretch];
    usage->filled[usage->stretch] += size;
    return (Header *)fresh;
}

static inline void *take_block(Arena *arena, size_t size) {
    size_t rounded = 0;
    Header **free_list = &arena->usage.free_blocks[size_class(size, &rounded)];
    Header *header = *free_list;
    if (header) {
        *free_list = header->next_free;
        __builtin_prefetch(header->next_free, 1);
    } else {
        header = take_fresh(arena, rounded);
        if (!header) return NULL;
    }
    arena->usage.in_use += rounded;
    header->serial = ++arena->usage.serial;
    return header + 1;
}

static inline void give_back(Arena *arena, void *block, size_t size) {
    size_t rounded = 0;
    Header **free_list = &arena->usage.free_blocks[size_class(size, &rounded)];
    Header *header = (Header *)block - 1;
    header->next_free = *free_list;
    *free_list = header;
    arena->usage.in_use -= rounded;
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
    return arena->usage.in_use;
}

uint64_t arena_serial_of(const Arena *arena, const void *block) {
    for (int i = 0; i <= arena->usage.stretch; i++)
        if ((uintptr_t)block - (uintptr_t)arena->stretches[i].start < arena->usage.filled[i])
            return ((const Header *)block - 1)->serial;
    return 0;
}

uint64_t arena_last_serial(const Arena *arena) {
    return arena->usage.serial;
}

void arena_save(Arena *arena, ArenaCopy *copy) {
    const Usage *usage = &arena->usage;
    copy->size = sizeof *usage;
    for (int i = 0; i <= usage->stretch; i++)
        copy->size += usage->filled[i];
    if (copy->size > copy->room || copy->size < copy->room / 2) {
        // A copy that is made again will be made often, and should not have to move each time.
        copy->room = copy->bytes ? copy->size + copy->size / 8 : copy->size;
        copy->bytes = memory_resize(copy->bytes, 0, copy->room);
    }
    char *next = copy->bytes;
    memcpy(next, usage, sizeof *usage);
    next += sizeof *usage;
    for (int i = 0; i <= usage->stretch; next += usage->filled[i++])
        memcpy(next, arena->stretches[i].start, usage->filled[i]);
    if (arena->copied <= usage->stretch) arena->copied = usage->stretch + 1;
}

// Undoing a script that ran away with memory gives that memory back.
void arena_restore(Arena *arena, const ArenaCopy *copy) {
    Usage *usage = &arena->usage;
    if (arena->is_reserved && usage->filled[0] > 2 * copy->size)
        pages_forget(arena->stretches[0].start, copy->size, usage->filled[0]);
    keep_stretches(arena, arena->copied);
    memcpy(usage, copy->bytes, sizeof *usage);
    const char *next = (const char *)copy->bytes + sizeof *usage;
    for (int i = 0; i <= usage->stretch; next += usage->filled[i++])
        memcpy(arena->stretches[i].start, next, usage->filled[i]);
}
