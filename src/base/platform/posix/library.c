#include <dlfcn.h>

#include "base/platform/system.h"

void *system_hold_library(const void *address) {
    Dl_info info;
    return dladdr(address, &info) ? dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}

void system_release_library(void *hold) {
    dlclose(hold);
}
