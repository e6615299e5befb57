#include "godot/extension/engine.h"

Engine engine;

bool engine_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool has_all = true;
#define FIND(Type, name)                                                                                     \
    has_all &= (engine.name = (GDExtensionInterface##Type)(void (*)(void))find(#name)) != 0;
    EACH_ENGINE_FUNCTION(FIND)
#undef FIND
    engine.library = library;
    return has_all;
}
