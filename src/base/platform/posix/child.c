#include "base/platform.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __EMSCRIPTEN__
// A page can start no program.
#define posix_spawn(...) ((void)arguments, -1)
#define socketpair(...) (-1)
#endif

// Only some systems declare it.
extern char **environ; // NOLINT(readability-redundant-declaration)

enum { NICENESS = 10 };
enum { STREAMS = 2 }; // its output, and then its errors

struct Child {
    pid_t process; // it leads a group, which its workers are in
    int streams[STREAMS];
};

// The ends of another child must not keep this one's streams open. `ends[0]` is the parent's.
static bool connect_ends(int ends[2]) {
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return true;
}

// Not a fork, which would copy a window's memory and the locks that its driver's threads hold.
static bool spawn(pid_t *process, const char *const *arguments, const int standard[3]) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    for (int i = 0; i < 3; i++)
        posix_spawn_file_actions_adddup2(&actions, standard[i], i);
    *process = 0;
    int error = posix_spawn(process, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error == 0;
}

// The input is a file without a name, so that handing it over never waits for the child.
Child *child_start(const char *const *arguments, const Text *input) {
    int out[2] = {-1, -1}, errors[2] = {-1, -1};
    pid_t process = 0;
    FILE *file = tmpfile();
    bool started =
        file && fwrite(text_string(input), 1, (size_t)input->length, file) == (size_t)input->length &&
        fflush(file) == 0 && lseek(fileno(file), 0, SEEK_SET) == 0 && connect_ends(out) &&
        connect_ends(errors) && spawn(&process, arguments, (int[]){fileno(file), out[1], errors[1]});
    if (file) fclose(file);
    const int spare[] = {out[1], errors[1], started ? -1 : out[0], started ? -1 : errors[0]};
    for (int i = 0; i < COUNT_OF(spare); i++)
        if (spare[i] >= 0) close(spare[i]);
    if (!started) return NULL;
    setpriority(PRIO_PGRP, (id_t)process, getpriority(PRIO_PROCESS, 0) + NICENESS);
    Child *child = memory_new(sizeof *child);
    *child = (Child){process, {out[0], errors[0]}};
    return child;
}

bool child_read(Child *child, Text *out, Text *errors) {
    enum { CHUNKS_MOST = 64 }; // so that a child that never stops talking cannot hold up the caller
    Text *const texts[STREAMS] = {out, errors};
    bool is_open = false;
    for (int i = 0; i < STREAMS; i++) {
        char chunk[1 << 15];
        ssize_t got = 0;
        for (int n = 0; n < CHUNKS_MOST && (got = read(child->streams[i], chunk, sizeof chunk)) > 0; n++)
            text_add_bytes(texts[i], chunk, (size_t)got);
        is_open |= got != 0;
    }
    return is_open;
}

// The program's signals are none of its business.
static bool start_thread(void *(*run)(void *context), void *context) {
    sigset_t all, before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool started = pthread_create(&thread, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started) pthread_detach(thread);
    return started;
}

static void *bury(void *context) {
    Child *child = context;
    waitpid(child->process, NULL, 0);
    memory_free(child);
    return NULL;
}

// On a busy machine it may take a while to get the turn in which it dies.
void child_stop(Child *child) {
    if (!child) return;
    kill(-child->process, SIGKILL);
    for (int i = 0; i < STREAMS; i++)
        close(child->streams[i]);
    if (!start_thread(bury, child)) bury(child);
}

// The parent never writes, so the read returns only once it is gone, however that came about.
static void *outlast_parent(void *out) {
    if (recv(fileno(out), &(char){0}, 1, 0) == 0 && getpgrp() == getpid()) kill(0, SIGKILL);
    return NULL;
}

FILE *process_become_child(void) {
    FILE *out = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (out) start_thread(outlast_parent, out);
    return out;
}
