#include "library/values.h"

_Static_assert((int)SPAR_TABLE == (int)VALUE_TABLE, "as in the core");

// The text of a table whose entries have not been asked for. Any other's text points to its entries.
static const char UNOPENED[] = "";

SparValue spar_table(const SparEntry *entries, int count) {
    return (SparValue){.kind = SPAR_TABLE, .number = count, .text = (const char *)entries};
}

bool values_is_unopened(const SparValue *table) {
    return table->kind == SPAR_TABLE && table->text == UNOPENED;
}

const SparEntry *values_entries(const SparValue *table, int *count) {
    bool has_any =
        table->kind == SPAR_TABLE && table->text && table->number >= 1 && table->number <= INT32_MAX;
    *count = has_any ? (int)table->number : 0;
    return has_any ? (const void *)table->text : NULL;
}

static bool take_text(SparWorld *world, const SparValue *given, Value *value) {
    if (!given->text) return guest_fail(world, SPAR_MISUSE, "a value's text is NULL");
    double length = given->kind == SPAR_BYTES ? given->number : (double)strlen(given->text);
    if (!(length >= 0 && length <= FILE_SIZE_LIMIT && length == floor(length)))
        return guest_fail(world, SPAR_MISUSE, "a text's length is a whole number of bytes, up to 64 MB");
    *value = (Value){.kind = VALUE_TEXT, .text = given->text, .length = (size_t)length};
    return true;
}

// Without a table's entries.
static bool take_alone(SparWorld *world, const SparValue *given, Value *value) {
    *value = (Value){0};
    if (!given) return true;
    if (given->kind == SPAR_TEXT || given->kind == SPAR_BYTES) return take_text(world, given, value);
    if ((unsigned)given->kind > SPAR_TABLE)
        return guest_fail(world, SPAR_MISUSE,
                          "a value is nil, a boolean, a number, a text, an agent or a table");
    if (values_is_unopened(given))
        return guest_fail(world, SPAR_MISUSE,
                          "to give a table back, give spar_table of its spar_get_entries");
    value->kind = (ValueKind)given->kind;
    value->number = given->kind == SPAR_NUMBER || given->kind == SPAR_BOOLEAN ? given->number : 0;
    if (given->kind == SPAR_AGENT) value->agent = guest_look_up(world, given->agent).id;
    return !isnan(value->number) || guest_fail(world, SPAR_MISUSE, "a number is NaN or infinite");
}

static bool put(SparWorld *world, const SparValue *given, Text *out, int depth);

static bool put_entries(SparWorld *world, const SparValue *table, Text *out, int depth) {
    if (depth >= VALUE_DEPTH_LIMIT || out->length > FILE_SIZE_LIMIT)
        return guest_fail(world, SPAR_MISUSE,
                          "a table holds itself, is nested over 32 deep, or is over 64 MB");
    int count = 0;
    const SparEntry *entries = values_entries(table, &count);
    for (int i = 0; i < count; i++) {
        if (entries[i].key.kind == SPAR_NIL || entries[i].key.kind == SPAR_TABLE)
            return guest_fail(world, SPAR_MISUSE, "a table's key is a boolean, a number, a text or an agent");
        if (!put(world, &entries[i].key, out, depth + 1) || !put(world, &entries[i].value, out, depth + 1))
            return false;
    }
    value_put(out, (Value){0});
    return true;
}

static bool put(SparWorld *world, const SparValue *given, Text *out, int depth) {
    Value value;
    if (!take_alone(world, given, &value)) return false;
    value_put(out, value);
    return value.kind != VALUE_TABLE || put_entries(world, given, out, depth);
}

bool values_put(SparWorld *world, const SparValue *given, Text *out) {
    return put(world, given, out, 1);
}

bool values_take(SparWorld *world, const SparValue *given, Value *value) {
    if (!take_alone(world, given, value)) return false;
    if (value->kind == VALUE_AGENT && !is_nobody(given->agent))
        return guest_find(world, given->agent).id != 0;
    if (value->kind != VALUE_TABLE) return true;
    text_clear(&world->given);
    if (!put_entries(world, given, &world->given, 0)) return false;
    *value = value_table(&world->given);
    return true;
}

static SparValue give_alone(const SparWorld *world, const Value *value, const char *text) {
    double number = value->kind == VALUE_TEXT ? (double)value->length : value->number;
    return (SparValue){(SparValueKind)value->kind, number, text, guest_handle(world, value->agent)};
}

SparValue values_give(SparWorld *world, const Value *value) {
    text_clear(&world->text);
    if (value->kind == VALUE_TEXT) text_add_bytes(&world->text, value->text, value->length);
    return give_alone(world, value, value->kind == VALUE_TABLE ? UNOPENED : text_string(&world->text));
}

static SparValue give_nested(SparWorld *world, Value value, Wire *wire) {
    if (value.kind == VALUE_TEXT) {
        LIST_PUSH(world->blocks, memcpy(memory_new(value.length + 1), value.text, value.length));
        return give_alone(world, &value, LIST_LAST(world->blocks));
    }
    if (value.kind != VALUE_TABLE) return give_alone(world, &value, "");
    LIST(SparEntry) entries = {0};
    for (Value key; (key = value_read(wire)).kind != VALUE_NONE;) {
        SparEntry entry = {.key = give_nested(world, key, wire)};
        entry.value = give_nested(world, value_read(wire), wire);
        LIST_PUSH(entries, entry);
    }
    LIST_PUSH(world->blocks, entries.items);
    return spar_table(entries.items, entries.count);
}

SparValue values_give_table(SparWorld *world, const Value *table) {
    while (world->blocks.count > 0)
        memory_free(world->blocks.items[--world->blocks.count]);
    Wire wire = value_entries(table);
    return give_nested(world, *table, &wire);
}
