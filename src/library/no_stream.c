#include <stddef.h>

// What the standard streams stand for inside the shared library: see libspar.cmake.
void *const NO_STREAM = NULL;
