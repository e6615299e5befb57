#include "match/history/log.h"

#include <string.h>

const char *const ENTRY_NAMES[] = {"input", "reload", "code", "tweaks", "call", "answer", NULL};

static size_t size_of(const LogEntry *entry) {
    return sizeof *entry + (entry->text ? strlen(entry->text) : 0);
}

static void release(Log *log, const LogEntry *entry) {
    log->size -= size_of(entry);
    memory_free((void *)entry->text);
    if (entry->kind < ENTRY_CALL) return;
    memory_free((void *)entry->call.name);
    memory_free((void *)entry->call.value.text);
}

static const char *copy_if_any(const char *text) {
    return text ? memory_copy_string(text) : NULL;
}

static const char *copy_text_of(const Value *value) {
    return value->text ? memcpy(memory_new(value->length + 1), value->text, value->length) : NULL;
}

void log_insert(Log *log, int place, LogEntry entry) {
    int index = place - log->forgotten, later = LIST_PUSH(log->entries, entry) - index;
    memmove(log->entries.items + index + 1, log->entries.items + index, (size_t)later * sizeof entry);
    entry.text = copy_if_any(entry.text);
    if (entry.kind >= ENTRY_CALL) {
        entry.call.name = copy_if_any(entry.call.name);
        entry.call.value.text = copy_text_of(&entry.call.value);
    }
    log->entries.items[index] = entry;
    log->size += size_of(&entry);
}

static void remove_span(Log *log, int first, int count) {
    if (count == 0) return;
    LogEntry *entries = log->entries.items + first;
    for (int i = 0; i < count; i++)
        release(log, &entries[i]);
    log->entries.count -= count;
    memmove(entries, entries + count, (size_t)(log->entries.count - first) * sizeof *entries);
}

void log_remove(Log *log, int place) {
    remove_span(log, place - log->forgotten, 1);
}

void log_remove_kinds(Log *log, int place, unsigned kinds) {
    int kept = place - log->forgotten;
    for (int i = kept; i < log->entries.count; i++) {
        if (kinds & 1U << log->entries.items[i].kind)
            release(log, &log->entries.items[i]);
        else
            log->entries.items[kept++] = log->entries.items[i];
    }
    log->entries.count = kept;
}

bool log_has_kinds(const Log *log, int place, unsigned kinds) {
    while (place < log_end(log) && !(kinds & 1U << log_at(log, place)->kind))
        place++;
    return place < log_end(log);
}

void log_forget_before(Log *log, int place) {
    remove_span(log, 0, place - log->forgotten);
    log->forgotten = place;
}

void log_free(Log *log) {
    remove_span(log, 0, log->entries.count);
    LIST_FREE(log->entries);
}
