// Gives a fuzz target every file below the folders that are named, and fails if there is none.
#include <stdio.h>

#include "base/platform.h"
#include "fuzz.h"

int main(int count, char **words) {
    StringList paths = {0};
    Text bytes = {0};
    for (int i = 1; i < count; i++)
        folder_list(words[i], &paths);
    for (int i = 0; i < paths.count; i++) {
        puts(paths.items[i]);
        fflush(stdout);
        require(file_read(paths.items[i], &bytes) == 0);
        LLVMFuzzerTestOneInput((const uint8_t *)text_string(&bytes), (size_t)bytes.length);
    }
    require(paths.count > 0);
    strings_free(&paths);
    text_free(&bytes);
    return 0;
}
