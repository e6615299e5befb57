#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

// A file system that has no locks is no reason to stop.
int locked_open(LockedFile *file, const char *path) {
    file->descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file->descriptor < 0) return errno;
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(file->descriptor, F_SETLK, &whole) == 0 || (errno != EACCES && errno != EAGAIN)) return 0;
    close(file->descriptor);
    return EAGAIN;
}

int locked_read(LockedFile file, int limit, Text *out) {
    char chunk[16384];
    ssize_t got = 0;
    while (out->length <= limit && (got = read(file.descriptor, chunk, sizeof chunk)) > 0)
        text_add_bytes(out, chunk, (size_t)got);
    return got >= 0 ? 0 : errno;
}

int locked_append(LockedFile file, const Text *bytes, int length) {
    for (int done = 0; done < bytes->length;) {
        ssize_t wrote = write(file.descriptor, bytes->bytes + done, (size_t)(bytes->length - done));
        int error = errno;
        if (wrote < 0) return ftruncate(file.descriptor, length) == 0 ? error : errno;
        done += (int)wrote;
    }
    return 0;
}

int locked_sync(LockedFile file) {
    return fsync(file.descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

void locked_close(LockedFile file) {
    close(file.descriptor);
}
