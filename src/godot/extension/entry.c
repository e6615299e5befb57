// What Godot calls: it registers the class SparCore, and in the editor the add-on's plug-in.
#include <string.h>

#include "godot/extension/core.h"

#define CORE "SparCore"
#define PLUGIN "SparEditorPlugin"

static void *construct(const char *parent, const char *class, void *instance, bool should_notify) {
    enum { POSTINITIALIZE = 0 };
    Scope scope = {0};
    void *object = engine.classdb_construct_object2(make_name(&scope, parent));
    engine.object_set_instance(object, make_name(&scope, class), instance);
    // Holding a RefCounted that nobody else holds yet would free it, and it has no use for the notice.
    if (should_notify)
        call_method(&scope, make(&scope, TYPE(OBJECT), &object), "notification",
                    make_integer(&scope, POSTINITIALIZE));
    scope_end(&scope);
    return object;
}

static void *create_core(void *unused, GDExtensionBool should_notify) {
    (void)unused, (void)should_notify;
    return construct("RefCounted", CORE, memset(engine.mem_alloc(sizeof(Core)), 0, sizeof(Core)), false);
}

static void free_core(void *unused, void *instance) {
    (void)unused;
    Core *core = instance;
    spar_close(core->world);
    scope_end(&core->kept);
    scope_end(&core->lent);
    engine.mem_free(core);
}

static void run_method(void *context, void *instance, const GDExtensionConstVariantPtr *arguments,
                       GDExtensionInt count, void *result, GDExtensionCallError *error) {
    const CoreMethod *method = context;
    if (count != method->arguments) {
        error->error = count < method->arguments ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                 : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
        error->expected = method->arguments;
        return;
    }
    Scope scope = {0};
    Core *core = instance;
    const Variant *given = method->run(&(Call){core, core->world, &scope, (const Variant *const *)arguments});
    if (given) engine.variant_new_copy(result, given);
    scope_end(&scope);
}

static void register_methods(Scope *scope, const CoreMethod *methods) {
    enum { NIL_IS_VARIANT = 1 << 17 };
    GDExtensionPropertyInfo anything = {.name = make_name(scope, ""),
                                        .class_name = make_name(scope, ""),
                                        .hint_string = inside(make_text(scope, ""), TYPE(STRING)),
                                        .usage = NIL_IS_VARIANT};
    for (const CoreMethod *method = methods; method->name; method++) {
        GDExtensionClassMethodInfo info = {.name = make_name(scope, method->name),
                                           .method_userdata = (void *)method,
                                           .call_func = run_method,
                                           .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL |
                                                           GDEXTENSION_METHOD_FLAG_VARARG,
                                           .has_return_value = true,
                                           .return_value_info = &anything};
        engine.classdb_register_extension_class_method(engine.library, make_name(scope, CORE), &info);
    }
}

// A plug-in that an extension adds needs no tick in the project's settings, so no export can go without its
// Lua.
static void *create_plugin(void *unused, GDExtensionBool should_notify) {
    (void)unused;
    void *plugin = construct("EditorPlugin", PLUGIN, &engine, should_notify);
    Scope scope = {0};
    void *loader = engine.global_get_singleton(make_name(&scope, "ResourceLoader"));
    const Variant *script = call_method(&scope, make(&scope, TYPE(OBJECT), &loader), "load",
                                        make_text(&scope, "res://addons/spar/editor/plugin.gd"));
    call_method(&scope, make(&scope, TYPE(OBJECT), &plugin), "add_child",
                call_method(&scope, script, "new", NULL));
    scope_end(&scope);
    return plugin;
}

static void free_plugin(void *unused, void *instance) {
    (void)unused, (void)instance;
}

static void register_class(Scope *scope, const char *class, const char *parent,
                           GDExtensionClassCreateInstance2 create, GDExtensionClassFreeInstance release) {
    GDExtensionClassCreationInfo4 info = {
        .is_exposed = true, .create_instance_func = create, .free_instance_func = release};
    engine.classdb_register_extension_class4(engine.library, make_name(scope, class),
                                             make_name(scope, parent), &info);
}

static void initialize(void *unused, GDExtensionInitializationLevel level) {
    (void)unused;
    Scope scope = {0};
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        register_class(&scope, CORE, "RefCounted", create_core, free_core);
        register_methods(&scope, CORE_HOSTING);
        register_methods(&scope, CORE_ORDERS);
        register_methods(&scope, CORE_READINGS);
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        register_class(&scope, PLUGIN, "EditorPlugin", create_plugin, free_plugin);
        engine.editor_add_plugin(make_name(&scope, PLUGIN));
    }
    scope_end(&scope);
}

static void deinitialize(void *unused, GDExtensionInitializationLevel level) {
    (void)unused;
    Scope scope = {0};
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        engine.editor_remove_plugin(make_name(&scope, PLUGIN));
        engine.classdb_unregister_extension_class(engine.library, make_name(&scope, PLUGIN));
    } else if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        engine.classdb_unregister_extension_class(engine.library, make_name(&scope, CORE));
    }
    scope_end(&scope);
}

GDExtensionBool spar_godot_start(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                 GDExtensionInitialization *start) {
    *start = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return engine_connect(find, library);
}
