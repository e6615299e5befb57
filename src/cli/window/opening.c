#include "cli/window/opening.h"

#include "base/platform.h"
#include "cli/output.h"
#include "cli/window/sessions.h"

static const char WELCOME[] =
    "Welcome to spar\nF6 starts a project of your own. Drop a project's folder, a scenario "
    "or a recording here to open it. H lists the keys.\n";

static int show_one(Invocation *invocation, Window *window, Subject *subject, Subject *next) {
    Fault fault;
    if (subject->recording) return session_replay(invocation, window, subject, next);
    if (subject->folder.length > 0 && !folder_enter(subject->folder.bytes, NULL, &fault))
        return output_fault(&fault);
    return session_play(invocation, window, subject, next);
}

int opening_show(Invocation *invocation, Subject *subject) {
    Fault fault;
    Window *window = window_open(&fault);
    int status = window ? EXIT_OK : output_fault(&fault);
    // A printed command must work in the folder of a later subject too.
    Text program = {0};
    if (!strchr(invocation->program, '/') || !path_resolve(invocation->program, &program))
        text_add(&program, invocation->program);
    Invocation plain = {.program = program.bytes,
                        .shipped = invocation->shipped,
                        .watchdog = invocation->watchdog,
                        .seed = 1,
                        .speed = 1};
    if (window) process_close_own_terminal();
    for (; window && subject_is_set(subject); invocation = &plain) {
        Subject next = {0};
        status = show_one(subject->folder.length > 0 ? &plain : invocation, window, subject, &next);
        subject_free(subject);
        *subject = next;
    }
    subject_free(subject);
    if (window) window_close(window);
    text_free(&program);
    return status;
}

// With no terminal to read a refusal in, it is shown over the demo.
int opening_show_path(Invocation *invocation, const char *path) {
    Subject subject = {0};
    Fault fault;
    if (path && subject_from_path(&subject, path, invocation->shipped, &fault))
        return opening_show(invocation, &subject);
    if (path && !process_close_own_terminal()) return output_fault(&fault);
    if (path)
        subject_describe_refusal(&fault, &subject.greeting);
    else
        text_add(&subject.greeting, WELCOME);
    text_add(&subject.scenario, "demo");
    return opening_show(invocation, &subject);
}
