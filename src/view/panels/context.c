#include "view/panels/context.h"

#include "base/platform.h"

enum {
    TOPIC_NUMBERS,
    TOPIC_SAVED,
    TOPIC_FRAME_DATA,
    TOPIC_WHAT_IF,
    TOPIC_BRAIN,
    TOPIC_MEMORY,
    TOPIC_EARLIER_MEMORY,
    TOPIC_THOUGHT,
    TOPIC_COMPLETIONS,
    TOPIC_ROBOTS,
    TOPIC_SCENARIOS,
    TOPIC_SUMMARIES,
    TOPIC_LAB
};

// How often memory is looked at while the fight runs, and how far back a change still counts as new.
enum { MEMORY_TICKS = 15 };
enum { SUMMARY_MOST = 200, SCRIPT_BYTES_MOST = 1 << 20 };

const char *const UI_TOPIC_NAMES[] = {"numbers",   "saved",          "frame_data", "what_if",     "brain",
                                      "memory",    "earlier_memory", "thought",    "completions", "robots",
                                      "scenarios", "summaries",      "lab",        NULL};

bool ui_claims(const UiContext *ui, Vec2 pixel) {
    for (int i = 0; i < ui->claims.count; i++)
        if (vec_distance_squared(box_nearest(ui->claims.items[i], pixel), pixel) == 0) return true;
    return false;
}

void ui_begin_picture(UiContext *ui) {
    ui->claims.count = 0;
    ui->takes_keys = false;
    ui->reserved = vec(0, 0);
}

void ui_end_picture(UiContext *ui) {
    if (ui->released) ui->button = 0;
    ui->pressed = ui->released = false;
    ui->wheel = ui->swipe = 0;
    for (int i = 0; i < ui->keystrokes.count; i++)
        memory_free(ui->keystrokes.items[i].words);
    ui->keystrokes.count = 0;
    strings_free(&ui->commands);
}

void ui_forget_requests(UiContext *ui) {
    for (int i = 0; i < ui->requests.count; i++)
        text_free(&ui->requests.items[i].text);
    ui->requests.count = 0;
}

void ui_free(UiContext *ui) {
    ui_end_picture(ui);
    ui_forget_requests(ui);
    lab_work_free(&ui->lab);
    LIST_FREE(ui->claims);
    LIST_FREE(ui->requests);
    LIST_FREE(ui->keystrokes);
    for (int i = 0; i < UI_TOPICS; i++)
        data_free(&ui->answers[i].data);
}

static void list_modules(const Project *project, const char *package, Data *answer) {
    StringList names = {0};
    project_list_modules(project, package, &names);
    data_strings(answer, "answer", &names);
    strings_free(&names);
}

// The comment with which a file opens, as far as its first empty line.
static void add_summary(const char *path, StringList *summaries) {
    Text source = {0}, summary = {0};
    file_read_up_to(path, SCRIPT_BYTES_MOST, &source);
    const char *line = text_string(&source) + utf8_mark_length(text_string(&source), (size_t)source.length);
    for (; string_starts_with(line, "-- ") && summary.length < SUMMARY_MOST; line = string_next_line(line))
        text_add_bytes(&summary, line + 2, strcspn(line + 2, "\r\n"));
    strings_add(summaries, text_string(&summary));
    text_free(&source);
    text_free(&summary);
}

static void list_summaries(const Project *project, Data *answer) {
    StringList names = {0}, summaries = {0};
    project_list_modules(project, "scenarios", &names);
    for (int i = 0; i < names.count; i++) {
        Project found = *project;
        add_summary(project_find_module(&found, "scenarios", names.items[i]) ? found.main : "", &summaries);
    }
    data_strings(answer, "answer", &summaries);
    strings_free(&names);
    strings_free(&summaries);
}

static uint64_t add_body(uint64_t hash, const Pose *pose) {
    return pose ? hash_string(hash_int(hash, pose->robot), pose->overlays) : hash;
}

static uint64_t question_of(const UiContext *ui, int topic, uint32_t agent) {
    const Frame *frame = &ui->playback->shown;
    uint64_t hash = hash_int(1, playback_tuned(ui->playback)->epoch);
    // Folders are looked at again every few seconds of the fight.
    if (topic >= TOPIC_ROBOTS) return hash_int(hash, frame->tick / 180);
    if (topic == TOPIC_THOUGHT) return hash_int(hash, agent);
    // What changed with every picture could not be read.
    Tick every = topic == TOPIC_WHAT_IF ? 30 : MEMORY_TICKS;
    if (topic >= TOPIC_WHAT_IF)
        return hash_int(hash_int(hash, agent), ui->playback->paused ? frame->tick : -1 - frame->tick / every);
    const Pose *pose = frame_find(frame, agent);
    hash = add_body(hash, pose);
    return topic == TOPIC_FRAME_DATA && pose
               ? add_body(hash_int(hash, agent), frame_find(frame, pose->target))
               : hash;
}

// So that its sliders do not vanish from under the mouse when it dies.
static void remember_robot(UiContext *ui, uint32_t agent) {
    const Frame *frame = &ui->playback->shown;
    const Pose *pose = frame_find(frame, agent);
    if (!pose) return;
    ui->subject = agent;
    ui->robot = frame->robots.items[pose->robot].name;
}

// The detail of a thought is "before" or "from", and a tick.
static bool ask_match(Match *match, int topic, uint32_t agent, const char *detail, Data *answer,
                      Fault *fault) {
    if (topic == TOPIC_THOUGHT)
        return match_ask_thought(match, strtol(detail + strcspn(detail, " "), NULL, 10) % INT32_MAX,
                                 string_starts_with(detail, "from"), agent, answer, fault);
    if (topic == TOPIC_EARLIER_MEMORY)
        return match_ask_at(match, match_world(match)->tick - MEMORY_TICKS, "memory", agent, answer, fault);
    Text question = {0};
    text_format(&question, "%s %s", UI_TOPIC_NAMES[topic], detail);
    bool answered = match_ask(match, question.bytes, agent, answer, fault);
    text_free(&question);
    return answered;
}

const Answer *ui_answer(UiContext *ui, int topic, uint32_t agent, const char *detail) {
    Live *live = topic <= TOPIC_SAVED ? playback_tuned(ui->playback) : ui->playback->live;
    Answer *answer = &ui->answers[topic];
    remember_robot(ui, agent);
    if (!detail) detail = agent == ui->subject ? ui->robot.text : "";
    uint64_t question = hash_string(
        topic == TOPIC_LAB ? lab_work_news(&ui->lab, live, detail) : question_of(ui, topic, agent), detail);
    if (answer->question == question) return answer;
    answer->question = question;
    data_free(&answer->data);
    if (topic == TOPIC_LAB)
        lab_work_describe(&ui->lab, live, detail, &answer->data);
    else if (topic == TOPIC_SUMMARIES && live->project)
        list_summaries(live->project, &answer->data);
    else if (topic >= TOPIC_ROBOTS && live->project)
        list_modules(live->project, UI_TOPIC_NAMES[topic], &answer->data);
    Fault fault;
    if (topic < TOPIC_ROBOTS && live->match &&
        !ask_match(live->match, topic, agent, detail, &answer->data, &fault))
        live_report(live, &fault);
    return answer;
}
