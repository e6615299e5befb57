#include "base/list.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/pages.h"

enum { LARGE_LIST = 1 << 20 };

void memory_run_out(void) {
    fputs("spar: the machine is out of memory\n", stderr);
    _Exit(1);
}

void *memory_new(size_t size) {
    void *memory = calloc(1, size > 0 ? size : 1);
    if (!memory) memory_run_out();
    return memory;
}

char *memory_copy_string(const char *string) {
    size_t size = strlen(string) + 1;
    return memcpy(memory_new(size), string, size);
}

static void *realloc_aligned(void *old, size_t old_size, size_t size) {
    void *moved = memory_aligned(CACHE_LINE, size);
    if (moved && size >= LARGE_LIST) pages_prefer_huge(moved, size);
    if (moved && old) memcpy(moved, old, old_size);
    free(old);
    return moved;
}

void *list_grow(void *items, int *capacity, int count, size_t item_size) {
    // Spare room is memory in use, so a large list takes less of it.
    int spare = (size_t)*capacity * item_size < LARGE_LIST ? *capacity : *capacity / 16;
    int ample = *capacity < INT_MAX - spare ? *capacity + spare : INT_MAX;
    int grown = count > ample ? count : ample;
    char *bytes = item_size % CACHE_LINE == 0
                      ? realloc_aligned(items, (size_t)*capacity * item_size, (size_t)grown * item_size)
                      : realloc(items, (size_t)grown * item_size);
    if (!bytes) memory_run_out();
    if ((size_t)grown * item_size >= LARGE_LIST) pages_prefer_huge(bytes, (size_t)grown * item_size);
    memset(bytes + (size_t)*capacity * item_size, 0, (size_t)(grown - *capacity) * item_size);
    *capacity = grown;
    return bytes;
}

void list_copy_items(void *to, const void *from, int count, size_t item_size) {
    if (count > 0) memcpy(to, from, (size_t)count * item_size);
}

void list_sort_items(void *items, int count, size_t item_size, int (*compare)(const void *, const void *)) {
    if (count > 1) qsort(items, (size_t)count, item_size, compare);
}

void strings_add(StringList *list, const char *string) {
    LIST_PUSH(*list, memory_copy_string(string));
}

int strings_find(const StringList *list, const char *string) {
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0) return i;
    return -1;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(StringList *list) {
    LIST_SORT(*list, compare_strings);
}

void strings_free(StringList *list) {
    for (int i = 0; i < list->count; i++)
        free(list->items[i]);
    LIST_FREE(*list);
}
