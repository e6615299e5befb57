// Unloads the library with a world still open, and then with none. It prints whether the library has stayed.
#include <dlfcn.h>
#include <spar.h>
#include <stdio.h>

static void unload(bool closes) {
    void *library = dlopen("libspar.so", RTLD_NOW);
    SparWorld *(*open_world)(const SparOptions *, SparError *) = NULL;
    void (*close_world)(SparWorld *) = NULL;
    *(void **)&open_world = dlsym(library, "spar_open");
    *(void **)&close_world = dlsym(library, "spar_close");
    SparWorld *world = open_world(NULL, NULL);
    if (closes) close_world(world);
    dlclose(library);
    puts(dlopen("libspar.so", RTLD_NOW | RTLD_NOLOAD) ? "stays" : "goes");
}

int main(void) {
    unload(true);
    unload(false);
    return 0;
}
