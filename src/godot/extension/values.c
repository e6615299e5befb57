#include "godot/extension/values.h"

static Variant *table_to_variant(Scope *scope, SparWorld *world, const SparValue *table) {
    int count = 0;
    const SparEntry *entries = spar_get_entries(world, table, &count);
    Variant *array = make_array(scope, TYPE(ARRAY), 2 * (size_t)count);
    for (size_t i = 0; i < (size_t)count; i++) {
        set_item(array, 2 * i, value_to_variant(scope, world, &entries[i].key));
        set_item(array, 2 * i + 1, value_to_variant(scope, world, &entries[i].value));
    }
    return array;
}

Variant *value_to_variant(Scope *scope, SparWorld *world, const SparValue *value) {
    switch (value->kind) {
    case SPAR_BOOLEAN: return make_flag(scope, value->number != 0);
    case SPAR_NUMBER: return make_number(scope, value->number);
    case SPAR_TEXT: return make_text(scope, value->text);
    case SPAR_AGENT: return make(scope, TYPE(VECTOR2I), (int32_t[]){(int32_t)value->agent.id, 0});
    case SPAR_TABLE: return table_to_variant(scope, world, value);
    default: return make_nil(scope);
    }
}

static SparValue table_from_variant(Scope *scope, SparWorld *world, const Variant *array) {
    size_t count = size_of(array) / 2;
    SparEntry *entries = scope_allocate(scope, count * sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        entries[i].key = value_from_variant(scope, world, item_of(array, 2 * i));
        entries[i].value = value_from_variant(scope, world, item_of(array, 2 * i + 1));
    }
    return spar_table(entries, (int)count);
}

SparValue value_from_variant(Scope *scope, SparWorld *world, const Variant *variant) {
    const int32_t *agent = inside(variant, TYPE(VECTOR2I));
    if (agent) return (SparValue){.kind = SPAR_AGENT, .agent = spar_handle(world, (uint32_t)*agent)};
    switch (engine.variant_get_type(variant)) {
    case TYPE(BOOL): return (SparValue){.kind = SPAR_BOOLEAN, .number = engine.variant_booleanize(variant)};
    case TYPE(INT):
    case TYPE(FLOAT): return (SparValue){.kind = SPAR_NUMBER, .number = number_of(variant)};
    case TYPE(STRING): return (SparValue){.kind = SPAR_TEXT, .text = text_of(scope, variant)};
    case TYPE(ARRAY): return table_from_variant(scope, world, variant);
    default: return (SparValue){.kind = SPAR_NIL};
    }
}
