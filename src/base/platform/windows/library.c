#include "base/platform/system.h"
#include "base/platform/windows/wide.h"

void *system_hold_library(const void *address) {
    HMODULE module = NULL;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, address, &module) ? module : NULL;
}

void system_release_library(void *hold) {
    FreeLibrary(hold);
}
