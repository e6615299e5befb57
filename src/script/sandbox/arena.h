// The Lua heap: stretches of memory that never move, so that a copy of their bytes is a
// copy of the whole Lua state, waiting coroutines included. A copy is good only for the arena it came from.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Arena Arena;

typedef struct {
    void *bytes;
    size_t size, room;
} ArenaCopy;

Arena *arena_create(size_t capacity);
void arena_destroy(Arena *arena);

// As Lua's allocator: frees at size 0, and returns NULL when the arena is full.
void *arena_resize(Arena *arena, void *block, size_t old_size, size_t new_size);
size_t arena_bytes_in_use(const Arena *arena);

// Blocks are numbered as they are made, which gives `pairs` an order that owes nothing to addresses.
uint64_t arena_serial_of(const Arena *arena, const void *block);
uint64_t arena_last_serial(const Arena *arena);

void arena_save(Arena *arena, ArenaCopy *copy);
void arena_restore(Arena *arena, const ArenaCopy *copy);
