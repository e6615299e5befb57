// Growable arrays.
#pragma once

#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"

// Grows `items` to hold `count`; what is added is zeroed. Items of whole cache lines start on one.
void *list_grow(void *items, int *capacity, int count, size_t item_size);
void list_copy_items(void *to, const void *from, int count, size_t item_size);
void list_sort_items(void *items, int count, size_t item_size, int (*compare)(const void *, const void *));

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// All zeros is an empty list. The macros evaluate `list` more than once.
#define LIST(Type)                                                                                           \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        int count, capacity;                                                                                 \
    }

#define LIST_RESERVE(list, wanted)                                                                           \
    ((list).items = (wanted) <= (list).capacity                                                              \
                        ? (list).items                                                                       \
                        : list_grow((list).items, &(list).capacity, (wanted), sizeof *(list).items))
#define LIST_RESIZE(list, wanted) (LIST_RESERVE(list, wanted), (list).count = (wanted))
#define LIST_PUSH(list, ...)                                                                                 \
    (LIST_RESERVE(list, (list).count + 1), (list).items[(list).count] = (__VA_ARGS__), (list).count++)
#define LIST_COPY(to, from)                                                                                  \
    (LIST_RESIZE(to, (from).count), list_copy_items((to).items, (from).items, (to).count, sizeof *(to).items))
#define LIST_SORT(list, compare) list_sort_items((list).items, (list).count, sizeof *(list).items, compare)
// In a sorted list. NULL if it is not there.
#define LIST_FIND(list, key, compare)                                                                        \
    ((list).count == 0 ? NULL                                                                                \
                       : bsearch(key, (list).items, (size_t)(list).count, sizeof *(list).items, compare))
#define LIST_LAST(list) ((list).items[(list).count - 1])
#define LIST_FREE(list) (memory_free((list).items), (list).items = NULL, (list).count = (list).capacity = 0)

typedef LIST(int) IntList;

// The items of a list from `first` up to, and without, `end`.
typedef struct {
    int first, end;
} Span;

static inline bool span_is_empty(Span span) {
    return span.first == span.end;
}

// The least span that holds both.
static inline Span span_union(Span a, Span b) {
    if (span_is_empty(a) || span_is_empty(b)) return span_is_empty(a) ? b : a;
    return (Span){a.first < b.first ? a.first : b.first, a.end > b.end ? a.end : b.end};
}

// Owns its strings.
typedef LIST(char *) StringList;

void strings_add(StringList *list, const char *string);
// Its index, or -1.
int strings_find(const StringList *list, const char *string);
void strings_sort(StringList *list);
void strings_free(StringList *list);
