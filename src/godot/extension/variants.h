// Godot's values from C. Whatever is made here belongs to a scope, and goes when that ends.
#pragma once

#include <stddef.h>

#include "godot/extension/engine.h"

// As large as in a Godot that is built with double precision.
typedef struct {
    uint64_t opaque[5];
} Variant;

// All zeros is empty.
typedef struct {
    struct Block *last;
} Scope;

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

// Zeroed.
void *scope_allocate(Scope *scope, size_t size);
void scope_end(Scope *scope);

Variant *make_nil(Scope *scope);
Variant *make_copy(Scope *scope, const Variant *variant);
// From a value as C holds it, such as an int64_t for TYPE(INT).
Variant *make(Scope *scope, GDExtensionVariantType type, const void *value);
Variant *make_flag(Scope *scope, bool flag);
Variant *make_integer(Scope *scope, int64_t integer);
Variant *make_number(Scope *scope, double number);
// Nil for NULL.
Variant *make_text(Scope *scope, const char *text);
// An array, packed or not, of that many zeros or nils.
Variant *make_array(Scope *scope, GDExtensionVariantType type, size_t count);
Variant *make_bytes(Scope *scope, const void *bytes, size_t count);
// An Array with an item for each letter: i takes an int64_t, f a double, and s a string.
Variant *make_row(Scope *scope, const char *letters, ...);
// A StringName as Godot's C functions take it.
void *make_name(Scope *scope, const char *name);

// The value as C holds it, or NULL if it has another type.
void *inside(const Variant *variant, GDExtensionVariantType type);
// 0 if it is no number.
double number_of(const Variant *variant);
// NULL if it is no String.
const char *text_of(Scope *scope, const Variant *variant);
// NULL if it is no PackedByteArray.
const void *bytes_of(const Variant *variant, size_t *count);
size_t size_of(const Variant *array);
Variant *item_of(const Variant *array, size_t index);
void set_item(Variant *array, size_t index, const Variant *item);

// Calls a method with one argument, or with NULL for none. It gives nil if that fails.
Variant *call_method(Scope *scope, const Variant *receiver, const char *method, const Variant *argument);
