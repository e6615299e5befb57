// The first line of the input is a constructor's line, its definition's name and a path. The rest is Lua.
#include <string.h>

#include "fuzz.h"
#include "script/sources/fields.h"

// Written twice, a number replaces itself, and leaves every other byte alone.
static void check_rewrite(const Text *source, FieldAddress address) {
    Text once = {0}, twice = {0}, direct = {0};
    int line = 0;
    FieldKind kind = field_find(source, address, &line);
    require(field_line(source, address.line, address.path) >= address.line);
    bool rewritten = field_rewrite(source, address, 0.25, &once);
    require(rewritten ? kind != FIELD_COMPUTED : once.length == 0);
    if (rewritten) {
        require(field_rewrite(&once, address, 7.5, &twice) && field_rewrite(source, address, 7.5, &direct));
        require(text_equal(&twice, &direct));
    }
    text_free(&once);
    text_free(&twice);
    text_free(&direct);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text input = text_of(data, size);
    char *first = input.bytes, *end = first ? strchr(first, '\n') : NULL, *rest = NULL;
    if (end) {
        *end = '\0';
        int line = (int)(strtol(first, &first, 10) % 1000);
        const char *name = strtok_r(first, " ", &rest), *path = name ? strtok_r(NULL, " ", &rest) : NULL;
        Text source = text_of((const uint8_t *)end + 1, size - (size_t)(end + 1 - input.bytes));
        if (path) check_rewrite(&source, (FieldAddress){line, name, path, 0});
        text_free(&source);
    }
    text_free(&input);
    return 0;
}
