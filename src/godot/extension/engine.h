// The functions of Godot's that the extension calls. Godot itself writes the header that declares them.
#pragma once

#include <gdextension_interface.h>
#include <stdbool.h>

#define EACH_ENGINE_FUNCTION(DO)                                                                             \
    DO(ArrayOperatorIndex, array_operator_index)                                                             \
    DO(ClassdbConstructObject2, classdb_construct_object2)                                                   \
    DO(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                                    \
    DO(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                         \
    DO(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                                  \
    DO(EditorAddPlugin, editor_add_plugin)                                                                   \
    DO(EditorRemovePlugin, editor_remove_plugin)                                                             \
    DO(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                     \
    DO(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                                        \
    DO(GlobalGetSingleton, global_get_singleton)                                                             \
    DO(MemAlloc, mem_alloc)                                                                                  \
    DO(MemFree, mem_free)                                                                                    \
    DO(ObjectSetInstance, object_set_instance)                                                               \
    DO(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                       \
    DO(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                            \
    DO(PackedFloat64ArrayOperatorIndex, packed_float64_array_operator_index)                                 \
    DO(PrintScriptError, print_script_error)                                                                 \
    DO(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                          \
    DO(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                                   \
    DO(StringToUtf8Chars, string_to_utf8_chars)                                                              \
    DO(VariantBooleanize, variant_booleanize)                                                                \
    DO(VariantCall, variant_call)                                                                            \
    DO(VariantConstruct, variant_construct)                                                                  \
    DO(VariantDestroy, variant_destroy)                                                                      \
    DO(VariantGetPtrDestructor, variant_get_ptr_destructor)                                                  \
    DO(VariantGetType, variant_get_type)                                                                     \
    DO(VariantNewCopy, variant_new_copy)                                                                     \
    DO(VariantNewNil, variant_new_nil)

typedef struct {
#define MEMBER(Type, name) GDExtensionInterface##Type name;
    EACH_ENGINE_FUNCTION(MEMBER)
#undef MEMBER
    GDExtensionClassLibraryPtr library;
} Engine;

extern Engine engine;

// False if this Godot lacks any of them.
bool engine_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
