#include "base/list.h"

#include <limits.h>
#include <string.h>

#include "base/pages.h"

enum { LARGE_LIST = 1 << 20 };

static void prefer_huge_if_large(void *items, size_t size) {
    if (size >= LARGE_LIST && !memory_is_lent()) pages_prefer_huge(items, size);
}

static void *resize_lines(void *old, size_t old_size, size_t size) {
    void *moved = memory_new_lines(size);
    prefer_huge_if_large(moved, size);
    if (old) memcpy(moved, old, old_size);
    memory_free(old);
    return moved;
}

void *list_grow(void *items, int *capacity, int count, size_t item_size) {
    // Spare room is memory in use, so a large list takes less of it.
    int spare = (size_t)*capacity * item_size < LARGE_LIST ? *capacity : *capacity / 16;
    int ample = *capacity < INT_MAX - spare ? *capacity + spare : INT_MAX;
    int grown = count > ample ? count : ample;
    size_t old_size = (size_t)*capacity * item_size, size = (size_t)grown * item_size;
    char *bytes = (item_size % CACHE_LINE == 0 ? resize_lines : memory_resize)(items, old_size, size);
    prefer_huge_if_large(bytes, size);
    memset(bytes + old_size, 0, size - old_size);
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
        memory_free(list->items[i]);
    LIST_FREE(*list);
}
