#include "godot/extension/variants.h"

#include <stdarg.h>
#include <string.h>

typedef struct Block {
    struct Block *previous;
    void (*destroy)(void *contents); // may be NULL
    Variant contents[];
} Block;

static void *add_block(Scope *scope, size_t size, void (*destroy)(void *)) {
    Block *block = memset(engine.mem_alloc(sizeof *block + size), 0, sizeof *block + size);
    block->previous = scope->last;
    block->destroy = destroy;
    scope->last = block;
    return block->contents;
}

void *scope_allocate(Scope *scope, size_t size) {
    return add_block(scope, size, NULL);
}

void scope_end(Scope *scope) {
    while (scope->last) {
        Block *block = scope->last;
        scope->last = block->previous;
        if (block->destroy) block->destroy(block->contents);
        engine.mem_free(block);
    }
}

Variant *make_nil(Scope *scope) {
    Variant *variant = add_block(scope, sizeof *variant, engine.variant_destroy);
    engine.variant_new_nil(variant);
    return variant;
}

Variant *make_copy(Scope *scope, const Variant *variant) {
    Variant *copy = make_nil(scope);
    engine.variant_new_copy(copy, variant);
    return copy;
}

Variant *make(Scope *scope, GDExtensionVariantType type, const void *value) {
    Variant *variant = make_nil(scope);
    engine.get_variant_from_type_constructor(type)(variant, (void *)value);
    return variant;
}

Variant *make_flag(Scope *scope, bool flag) {
    return make(scope, TYPE(BOOL), &(GDExtensionBool){flag});
}

Variant *make_integer(Scope *scope, int64_t integer) {
    return make(scope, TYPE(INT), &integer);
}

Variant *make_number(Scope *scope, double number) {
    return make(scope, TYPE(FLOAT), &number);
}

Variant *make_text(Scope *scope, const char *text) {
    if (!text) return make_nil(scope);
    void *string = add_block(scope, sizeof(Variant), engine.variant_get_ptr_destructor(TYPE(STRING)));
    engine.string_new_with_utf8_chars(string, text);
    return make(scope, TYPE(STRING), string);
}

Variant *make_array(Scope *scope, GDExtensionVariantType type, size_t count) {
    Variant *array = make_nil(scope);
    engine.variant_construct(type, array, NULL, 0, &(GDExtensionCallError){0});
    call_method(scope, array, "resize", make_integer(scope, (int64_t)count));
    return array;
}

Variant *make_bytes(Scope *scope, const void *bytes, size_t count) {
    Variant *array = make_array(scope, TYPE(PACKED_BYTE_ARRAY), count);
    if (count > 0)
        memcpy(engine.packed_byte_array_operator_index(inside(array, TYPE(PACKED_BYTE_ARRAY)), 0), bytes,
               count);
    return array;
}

Variant *make_row(Scope *scope, const char *letters, ...) {
    Variant *row = make_array(scope, TYPE(ARRAY), strlen(letters));
    va_list items;
    va_start(items, letters);
    for (size_t i = 0; letters[i]; i++) {
        if (letters[i] == 'i') set_item(row, i, make_integer(scope, va_arg(items, int64_t)));
        if (letters[i] == 'f') set_item(row, i, make_number(scope, va_arg(items, double)));
        if (letters[i] == 's') set_item(row, i, make_text(scope, va_arg(items, const char *)));
    }
    va_end(items);
    return row;
}

void *make_name(Scope *scope, const char *name) {
    void *made = add_block(scope, sizeof(Variant), engine.variant_get_ptr_destructor(TYPE(STRING_NAME)));
    engine.string_name_new_with_utf8_chars(made, name);
    return made;
}

void *inside(const Variant *variant, GDExtensionVariantType type) {
    if (engine.variant_get_type(variant) != type) return NULL;
    return engine.variant_get_ptr_internal_getter(type)((void *)variant);
}

double number_of(const Variant *variant) {
    const double *number = inside(variant, TYPE(FLOAT));
    const int64_t *integer = inside(variant, TYPE(INT));
    return number ? *number : integer ? (double)*integer : 0;
}

const char *text_of(Scope *scope, const Variant *variant) {
    const void *string = inside(variant, TYPE(STRING));
    if (!string) return NULL;
    GDExtensionInt length = engine.string_to_utf8_chars(string, NULL, 0);
    char *text = scope_allocate(scope, (size_t)length + 1);
    engine.string_to_utf8_chars(string, text, length);
    return text;
}

const void *bytes_of(const Variant *variant, size_t *count) {
    const void *array = inside(variant, TYPE(PACKED_BYTE_ARRAY));
    *count = array ? size_of(variant) : 0;
    if (*count == 0) return array ? "" : NULL;
    return engine.packed_byte_array_operator_index_const(array, 0);
}

size_t size_of(const Variant *array) {
    Scope scope = {0};
    size_t size = (size_t)number_of(call_method(&scope, array, "size", NULL));
    scope_end(&scope);
    return size;
}

Variant *item_of(const Variant *array, size_t index) {
    return engine.array_operator_index(inside(array, TYPE(ARRAY)), (GDExtensionInt)index);
}

// It must still be nil.
void set_item(Variant *array, size_t index, const Variant *item) {
    engine.variant_new_copy(item_of(array, index), item);
}

Variant *call_method(Scope *scope, const Variant *receiver, const char *method, const Variant *argument) {
    Variant *result = make_nil(scope);
    engine.variant_call((void *)receiver, make_name(scope, method), &(GDExtensionConstVariantPtr){argument},
                        argument != NULL, result, &(GDExtensionCallError){0});
    return result;
}
