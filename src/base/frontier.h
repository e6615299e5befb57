// What a search has yet to look at, as a binary heap.
#pragma once

#include <stdint.h>

#include "base/list.h"

typedef struct {
    int64_t key;
    int value;
} FrontierEntry;

typedef LIST(FrontierEntry) Frontier;

static inline void frontier_push(Frontier *frontier, FrontierEntry entry) {
    int at = LIST_PUSH(*frontier, entry);
    FrontierEntry *items = frontier->items;
    for (; at > 0 && entry.key < items[(at - 1) / 2].key; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = entry;
}

// The one with the least key. The frontier is not empty.
static inline FrontierEntry frontier_pop(Frontier *frontier) {
    FrontierEntry *items = frontier->items;
    int count = --frontier->count, at = 0;
    FrontierEntry top = items[0], last = items[count];
    for (int child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && items[child + 1].key < items[child].key) child++;
        if (items[child].key >= last.key) break;
        items[at] = items[child];
        at = child;
    }
    items[at] = last;
    return top;
}
