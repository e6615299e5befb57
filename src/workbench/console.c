#include "workbench/console.h"

#include "workbench/transcript.h"

// With no line of a file to blame, a fault names the first of the scenario's.
static void describe_fault(const Live *live, const Fault *fault, Text *out) {
    static const char PLACE[] = "console:1: ";
    if (fault->line > 1 || strcmp(fault->file, live->project->main) != 0)
        text_format(out, "%s:%d: ", fault->file, fault->line);
    text_add(out, fault->message + (string_starts_with(fault->message, PLACE) ? strlen(PLACE) : 0));
}

// The answer is a flag, and then any problem that the code ran into, which `problem` gets.
static bool ask_whether(Live *live, const char *topic, const char *code, uint32_t agent, Text *problem) {
    Text question = {0};
    Data answer = {0};
    Fault fault;
    int at = 0;
    text_format(&question, "%s %s", topic, code);
    if (!match_ask(live->match, question.bytes, agent, &answer, &fault))
        describe_fault(live, &fault, problem);
    bool is_so = data_read(&answer, &at).integer != 0;
    Datum words = data_read(&answer, &at);
    if (words.kind == DATA_STRING) text_add(problem, words.string);
    data_free(&answer);
    text_free(&question);
    return is_so;
}

static void say(Live *live, char mark, Text *words) {
    transcript_add(&live->transcript, mark, words->bytes);
    live_announce(live, words->bytes);
    text_free(words);
}

// A condition that fails does not hold, since the agent that it asks about may be yet to come.
void console_check_condition(Live *live, bool has_stepped) {
    enum { PROBLEMS_MOST = 5 };
    Breakpoint *breakpoint = &live->breakpoint;
    if (!live->match || breakpoint->condition.length == 0) return;
    Text problem = {0}, words = {0};
    bool holds = ask_whether(live, "holds", breakpoint->condition.bytes, breakpoint->agent, &problem);
    int told = breakpoint->problems.list.count;
    if (problem.length > 0 && told < PROBLEMS_MOST &&
        words_add(&breakpoint->problems, problem.bytes) == told) {
        text_format(&words, "the condition fails, and so does not hold\n%s\n", problem.bytes);
        say(live, LINE_FAULT, &words);
    } else if (holds && !breakpoint->held && has_stepped) {
        text_format(&words, "paused at tick %lld\n%s\n", (long long)match_world(live->match)->tick,
                    breakpoint->condition.bytes);
        say(live, LINE_SAID, &words);
        live->wants_pause = true;
    }
    breakpoint->held = holds;
    text_free(&problem);
}

static bool check_syntax(Live *live, const char *condition, Fault *fault) {
    Text problem = {0};
    bool compiles = !live->match || ask_whether(live, "compiles", condition, 0, &problem) ||
                    fault_set(fault, "", 0, "%s", text_string(&problem));
    text_free(&problem);
    return compiles;
}

bool console_pause_when(Live *live, const char *condition, uint32_t agent, Fault *fault) {
    if (!check_syntax(live, condition, fault)) return false;
    text_free(&live->breakpoint.condition);
    words_free(&live->breakpoint.problems);
    live->breakpoint = (Breakpoint){.agent = agent};
    text_add(&live->breakpoint.condition, condition);
    console_check_condition(live, true);
    return true;
}

static bool find_when(Live *live, const char *condition, uint32_t agent, Text *reply) {
    Text question = {0};
    Data answer = {0};
    Fault fault = {0};
    int at = 0;
    text_format(&question, "holds %s", condition);
    Tick tick = match_search(live->match, question.bytes, agent, &answer, &fault);
    data_read(&answer, &at);
    Datum problem = data_read(&answer, &at);
    if (tick >= 0) {
        live_seek(live, tick);
        live->wants_pause = true;
        text_format(reply, "it first holds at tick %lld", (long long)tick);
    } else if (*fault.message) {
        describe_fault(live, &fault, reply);
    } else {
        text_add(reply, "it has not held so far");
        if (problem.kind == DATA_STRING) text_format(reply, "; at the end it fails: %s", problem.string);
    }
    data_free(&answer);
    text_free(&question);
    return tick >= 0;
}

// A line that only reads leaves the fight, and what is to come after a rewind, as they are.
static bool run_lua(Live *live, const char *code, uint32_t agent, Text *reply) {
    Fault fault;
    bool only_reads = ask_whether(live, "only_reads", code, agent, reply);
    // It has run into a limit, and would again.
    if (reply->length > 0) return false;
    if (!only_reads) live_resume(live);
    LogEntry command = {.kind = ENTRY_CODE, .text = code, .agent = agent};
    bool ran = only_reads ? match_read(live->match, code, agent, reply, &fault)
                          : match_give(live->match, command, reply, &fault);
    if (!ran) describe_fault(live, &fault, reply);
    live_note_branch(live);
    live->epoch += !only_reads;
    return ran;
}

// What follows those words, or NULL if the line does not start with them.
static const char *after_words(const char *line, const char *words) {
    line += strspn(line, " ");
    if (!string_starts_with(line, words)) return NULL;
    line += strlen(words);
    return *line == '\0' || *line == ' ' ? line + strspn(line, " ") : NULL;
}

bool console_run(Live *live, const char *line, uint32_t agent) {
    if (!live->match) return false;
    const char *pause = after_words(line, "pause when"), *find = after_words(line, "find when");
    Text reply = {0};
    Fault fault = {0};
    transcript_add(&live->transcript, LINE_TYPED, line);
    bool ran = pause  ? console_pause_when(live, pause, agent, &fault)
               : find ? check_syntax(live, find, &fault) && find_when(live, find, agent, &reply)
                      : run_lua(live, line, agent, &reply);
    text_add(&reply, fault.message);
    if (pause && ran && !live->wants_pause)
        text_add(&reply, *pause ? "it will pause when that comes true" : "it will no longer pause");
    transcript_add(&live->transcript, ran ? LINE_SAID : LINE_FAULT, text_string(&reply));
    text_free(&reply);
    return ran;
}
