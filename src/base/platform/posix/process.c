#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/platform/unfinished.h"

#ifdef __EMSCRIPTEN__
// A page can start no program.
#define posix_spawnp(...) ((void)arguments, (void)process, ENOSYS)
#endif

// Only some systems declare it.
extern char **environ; // NOLINT(readability-redundant-declaration)

static bool start(const char *const *arguments, const int ends[2], pid_t *process) {
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return false;
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    bool started =
        posix_spawnp(process, arguments[0], &actions, NULL, (char *const *)arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started;
}

int process_run(const char *const *arguments, Text *out) {
    int ends[2], status = 0;
    pid_t process = 0;
    if (pipe(ends) != 0) return -1;
    bool started = start(arguments, ends, &process);
    close(ends[1]);
    char chunk[16384];
    for (ssize_t got = 0; started && (got = read(ends[0], chunk, sizeof chunk)) > 0;)
        text_add_bytes(out, chunk, (size_t)got);
    close(ends[0]);
    while (started && waitpid(process, &status, 0) < 0)
        if (errno != EINTR) return -1;
    return started && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

// The shell leaves the program running, and is itself waited for.
bool process_show(const char *path) {
#ifdef __APPLE__
    const char *script = "if [ -d \"$0\" ]; then open \"$0\"; else open -t \"$0\"; fi";
#else
    const char *script = "command -v xdg-open && { xdg-open \"$0\" >/dev/null & }";
#endif
    Text whole = {0}, unheard = {0};
    bool started = path_resolve(path, &whole) &&
                   process_run((const char *[]){"/bin/sh", "-c", script, whole.bytes, NULL}, &unheard) == 0;
    text_free(&whole);
    text_free(&unheard);
    return started;
}

// The desktop answers with a name such as "org.gnome.gedit.desktop".
bool process_find_editor(const char *path, Text *program) {
    (void)path;
    Text entry = {0};
    process_run((const char *[]){"xdg-mime", "query", "default", "text/x-lua", NULL}, &entry);
    char *ending = entry.bytes ? strstr(entry.bytes, ".desktop") : NULL;
    if (ending) {
        *ending = '\0';
        text_add(program, strrchr(entry.bytes, '.') ? strrchr(entry.bytes, '.') + 1 : entry.bytes);
    }
    text_free(&entry);
    return program->length > 0;
}

bool process_launch(const char *const *arguments) {
    LIST(const char *) words = {0};
    LIST_PUSH(words, "/bin/sh");
    LIST_PUSH(words, "-c");
    LIST_PUSH(words, "command -v \"$0\" && { \"$0\" \"$@\" >/dev/null & }");
    do
        LIST_PUSH(words, *arguments);
    while (*arguments++);
    Text unheard = {0};
    bool started = process_run(words.items, &unheard) == 0;
    text_free(&unheard);
    LIST_FREE(words);
    return started;
}

void process_read_variable(const char *name, Text *out) {
    const char *value = getenv(name);
    if (value) text_add(out, value);
}

const bool PROGRAMS_ARE_CLICKED = false;

bool process_close_own_terminal(void) {
    return false;
}

// A signal handler can be given nothing. Only a program calls what sets these, never the engine.
static const char *volatile last_words = "";
static pid_t program; // and not a worker that it has forked
static _Thread_local void (*on_beat)(void *context);
static _Thread_local void *beat_context;

static void end_tidily(int signal_number) {
    if (getpid() == program) unfinished_for_each(file_remove);
    const char *words = signal_number == SIGPIPE ? "" : last_words;
    if (*words && write(STDERR_FILENO, words, strlen(words)) < 0) _exit(1);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

char **process_begin(char **arguments) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    program = getpid();
    unfinished_start_listing();
    struct sigaction action = {.sa_handler = end_tidily}, before;
    sigfillset(&action.sa_mask);
    for (int i = 0; i < COUNT_OF(SIGNALS); i++)
        if (sigaction(SIGNALS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &action, NULL);
    signal(SIGXFSZ, SIG_IGN);
    return arguments;
}

void process_say_on_interrupt(const char *message) {
    // A handler on another thread may be reading the last one just now, so that is kept until the next.
    static char *kept[2];
    memory_free(kept[0]);
    kept[0] = kept[1];
    last_words = kept[1] = memory_copy_string(message);
}

void process_become_worker(void) {
    signal(SIGINT, SIG_IGN);
    last_words = "";
}

// The signal may land on one of a video driver's threads, where there is nothing to call.
static void pass_beat(int signal_number) {
    (void)signal_number;
    if (on_beat) on_beat(beat_context);
}

void process_start_timer(void (*beat)(void *context), void *context, int beats_per_second) {
    beat_context = context;
    on_beat = beat;
    struct sigaction action = {.sa_handler = pass_beat, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGPROF, &action, NULL);
    struct timeval period = {.tv_usec = 1000000 / beats_per_second};
    setitimer(ITIMER_PROF, &(struct itimerval){.it_interval = period, .it_value = period}, NULL);
}

bool process_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

int process_mute_errors(void) {
    int kept = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY);
    if (kept >= 0 && nowhere >= 0) dup2(nowhere, STDERR_FILENO);
    if (nowhere >= 0) close(nowhere);
    return kept;
}

void process_unmute_errors(int muted) {
    if (muted < 0) return;
    dup2(muted, STDERR_FILENO);
    close(muted);
}
