#include "base/lookup.h"

#include "base/hash.h"

static LookupEntry *entry_for(const Lookup *lookup, uint64_t key) {
    uint64_t mask = (uint64_t)lookup->capacity - 1, at = key & mask;
    while (lookup->entries[at].taken && lookup->entries[at].key != key)
        at = (at + 1) & mask;
    return &lookup->entries[at];
}

static void grow(Lookup *lookup) {
    Lookup old = *lookup;
    lookup->capacity = int_max(16, 2 * old.capacity);
    lookup->entries = memory_new((size_t)lookup->capacity * sizeof(LookupEntry));
    for (int i = 0; i < old.capacity; i++)
        if (old.entries[i].taken) *entry_for(lookup, old.entries[i].key) = old.entries[i];
    memory_free(old.entries);
}

int lookup_find(const Lookup *lookup, uint64_t key) {
    const LookupEntry *entry = lookup->count > 0 ? entry_for(lookup, key) : NULL;
    return entry && entry->taken ? entry->value : -1;
}

int *lookup_place(Lookup *lookup, uint64_t key) {
    if (2 * lookup->count >= lookup->capacity) grow(lookup);
    LookupEntry *entry = entry_for(lookup, key);
    if (!entry->taken) {
        *entry = (LookupEntry){key, -1, true};
        lookup->count++;
    }
    return &entry->value;
}

void lookup_free(Lookup *lookup) {
    memory_free(lookup->entries);
    *lookup = (Lookup){0};
}

// Its hash, or if another word has that, the next key that is free.
static uint64_t key_of(const Words *words, const char *word) {
    for (uint64_t key = hash_string(0, word);; key++) {
        int index = lookup_find(&words->lookup, key);
        if (index < 0 || strcmp(word_at(words, index), word) == 0) return key;
    }
}

int words_find(const Words *words, const char *word) {
    return lookup_find(&words->lookup, key_of(words, word));
}

int words_add(Words *words, const char *word) {
    int *index = lookup_place(&words->lookup, key_of(words, word));
    if (*index >= 0) return *index;
    strings_add(&words->list, word);
    return *index = words->list.count - 1;
}

void words_order(const Words *words, IntList *order) {
    StringList borrowed = {0};
    LIST_COPY(borrowed, words->list);
    strings_sort(&borrowed);
    order->count = 0;
    for (int i = 0; i < borrowed.count; i++)
        LIST_PUSH(*order, words_find(words, borrowed.items[i]));
    LIST_FREE(borrowed);
}

void words_free(Words *words) {
    strings_free(&words->list);
    lookup_free(&words->lookup);
}
