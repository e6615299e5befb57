#include "base/platform.h"

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

void *locale_enter_plain(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : NULL;
}

void locale_leave_plain(void *before) {
    if (before) freelocale(uselocale(before));
}
