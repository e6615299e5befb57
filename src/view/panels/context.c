#include "view/panels/context.h"

#include "base/escape.h"

enum { TOPIC_NUMBERS, TOPIC_FRAME_DATA, TOPIC_WHAT_IF, TOPIC_ROBOTS, TOPIC_SCENARIOS };

const char *const DESK_TOPIC_NAMES[] = {"numbers", "frame_data", "what_if", "robots", "scenarios", NULL};

bool desk_claims(const Desk *desk, Vec2 pixel) {
    for (int i = 0; i < desk->claims.count; i++)
        if (vec_distance_squared(box_nearest(desk->claims.items[i], pixel), pixel) == 0) return true;
    return false;
}

void desk_begin_picture(Desk *desk) {
    desk->claims.count = 0;
    desk->takes_keys = false;
    desk->reserved = vec(0, 0);
}

void desk_end_picture(Desk *desk) {
    if (desk->released) desk->button = 0;
    desk->pressed = desk->released = false;
    desk->wheel = 0;
    for (int i = 0; i < desk->keystrokes.count; i++)
        free(desk->keystrokes.items[i].words);
    desk->keystrokes.count = 0;
    strings_free(&desk->commands);
}

void desk_forget_requests(Desk *desk) {
    for (int i = 0; i < desk->requests.count; i++)
        text_free(&desk->requests.items[i].text);
    desk->requests.count = 0;
}

void desk_free(Desk *desk) {
    desk_end_picture(desk);
    desk_forget_requests(desk);
    LIST_FREE(desk->claims);
    LIST_FREE(desk->requests);
    LIST_FREE(desk->keystrokes);
    for (int i = 0; i < DESK_TOPICS; i++)
        text_free(&desk->answers[i].json);
}

static void list_modules(const Project *project, const char *package, Text *json) {
    StringList names = {0};
    project_list_modules(project, package, &names);
    text_add(json, "[");
    for (int i = 0; i < names.count; i++) {
        text_add(json, i > 0 ? "," : "");
        escape_json(json, names.items[i]);
    }
    text_add(json, "]");
    strings_free(&names);
}

static uint64_t add_body(uint64_t hash, const Pose *pose) {
    return pose ? hash_string(hash_int(hash, pose->robot), pose->overlays) : hash;
}

static uint64_t question_of(const Desk *desk, int topic, uint32_t agent) {
    const Frame *frame = &desk->playback->shown;
    uint64_t hash = hash_int(1, desk->playback->live->epoch);
    // Folders are looked at again every few seconds of the fight.
    if (topic >= TOPIC_ROBOTS) return hash_int(hash, frame->tick / 180);
    // A plot that changed with every picture could not be read.
    if (topic == TOPIC_WHAT_IF)
        return hash_int(hash_int(hash, agent), desk->playback->paused ? frame->tick : -1 - frame->tick / 30);
    const Pose *pose = frame_find(frame, agent);
    hash = add_body(hash, pose);
    return topic == TOPIC_FRAME_DATA && pose
               ? add_body(hash_int(hash, agent), frame_find(frame, pose->target))
               : hash;
}

// So that its sliders do not vanish from under the mouse when it dies.
static void remember_robot(Desk *desk, uint32_t agent) {
    const Frame *frame = &desk->playback->shown;
    const Pose *pose = frame_find(frame, agent);
    if (!pose) return;
    desk->subject = agent;
    desk->robot = frame->robots.items[pose->robot].name;
}

static void ask_fight(Desk *desk, int topic, uint32_t agent, const char *detail, Text *json) {
    Live *live = desk->playback->live;
    Text question = {0};
    Fault fault;
    text_format(&question, "%s %s", DESK_TOPIC_NAMES[topic], detail);
    if (!match_ask(live->match, question.bytes, agent, json, &fault)) live_report(live, &fault);
    text_free(&question);
}

const Text *desk_answer(Desk *desk, int topic, uint32_t agent, const char *detail) {
    Live *live = desk->playback->live;
    Answer *answer = &desk->answers[topic];
    remember_robot(desk, agent);
    if (!detail) detail = agent == desk->subject ? desk->robot.text : "";
    uint64_t question = hash_string(question_of(desk, topic, agent), detail);
    if (answer->question == question) return &answer->json;
    answer->question = question;
    text_clear(&answer->json);
    if (topic >= TOPIC_ROBOTS && live->project)
        list_modules(live->project, DESK_TOPIC_NAMES[topic], &answer->json);
    if (topic < TOPIC_ROBOTS && live->match) ask_fight(desk, topic, agent, detail, &answer->json);
    if (answer->json.length == 0) text_add(&answer->json, "[]");
    return &answer->json;
}
