// The frame and the window's status as the plain table that panels read.
#include "script/bindings/arguments.h"
#include "view/panels/api.h"

enum { LABELLED_LIMIT = 120 }; // agents in sight; with more, none is listed
enum { TEAMS_LISTED = 32 };

static void set_place(lua_State *L, const Camera *camera, Vec2 world, double radius) {
    Vec2 at = camera_to_screen(camera, world);
    set_number(L, "x", at.x / camera->scale);
    set_number(L, "y", at.y / camera->scale);
    set_number(L, "radius", radius * camera->zoom / camera->scale);
}

static void set_meters(lua_State *L, const Frame *frame, uint32_t id) {
    Span span = frame_meters_of(frame, id);
    lua_newtable(L);
    for (int i = span.first; i < span.end; i++) {
        lua_createtable(L, 0, 3);
        set_string(L, "name", frame->meters.items[i].name);
        set_number(L, "value", frame->meters.items[i].value);
        set_number(L, "max", frame->meters.items[i].most);
        panel_append(L);
    }
    lua_setfield(L, -2, "meters");
}

static void push_pose(lua_State *L, const Scene *scene, const Pose *pose) {
    const Frame *frame = scene->frame;
    lua_createtable(L, 0, 14);
    set_place(L, scene->camera, drawn_centre(pose), drawn_radius(pose));
    panel_set_color(L, theme_team(scene->theme, pose->team));
    set_number(L, "id", pose->id);
    set_string(L, "robot", frame->robots.items[pose->robot].name.text);
    panel_set_text(L, "team", pose->team == NO_TEAM ? NULL : frame->teams.items[pose->team].name.text);
    panel_set_text(L, "action", pose->action == NO_ACTION ? NULL : frame->actions.items[pose->action].text);
    set_string(L, "phase", PHASE_NAMES[pose->phase]);
    panel_set_text(L, "state", pose->state);
    panel_set_text(L, "overlays", pose->overlays);
    set_number(L, "health", pose->health);
    set_number(L, "full_health", pose->full_health);
    set_meters(L, frame, pose->id);
    panel_set_flag(L, "committed", pose->committed);
    panel_set_flag(L, "has_neck", pose->has_neck);
    panel_set_flag(L, "blocked", pose->blocked);
    panel_set_flag(L, "alarmed", pose->alarmed);
    set_number(L, "level", pose->level);
    panel_set_flag(L, "infected", pose->infected);
    if (pose->level > 0) set_string(L, "pathogen", frame->pathogens.items[pose->pathogen].name.text);
}

static bool in_sight(const Scene *scene, const Pose *pose) {
    return camera_sees(scene->camera, camera_to_screen(scene->camera, pose->at),
                       pose->radius * scene->camera->zoom);
}

static void set_agent(lua_State *L, const Scene *scene, const char *field, uint32_t id) {
    const Pose *pose = frame_find(scene->frame, id);
    if (!pose) return;
    push_pose(L, scene, pose);
    lua_setfield(L, -2, field);
}

static void set_agents(lua_State *L, const Scene *scene) {
    const Frame *frame = scene->frame;
    int seen = 0;
    for (int i = 0; i < frame->poses.count; i++)
        seen += in_sight(scene, &frame->poses.items[i]);
    lua_newtable(L);
    for (int i = 0; seen <= LABELLED_LIMIT && i < frame->poses.count; i++) {
        if (!in_sight(scene, &frame->poses.items[i])) continue;
        push_pose(L, scene, &frame->poses.items[i]);
        panel_append(L);
    }
    lua_setfield(L, -2, "agents");
    set_number(L, "in_sight", seen);
    set_agent(L, scene, "hovered", scene->pointed_at);
    set_agent(L, scene, "hero", frame->hero);
    set_agent(L, scene, "selected", scene->selected);
    const Pose *selected = frame_find(frame, scene->selected);
    if (!selected) return;
    panel_push_figures(L, scene, selected);
    lua_setfield(L, -2, "figures");
}

static void set_level(lua_State *L, const Scene *scene) {
    if (!camera_crops(scene->camera, scene->frame->map)) return;
    Box whole = map_bounds(scene->frame->map);
    push_point(L, whole.low);
    set_number(L, "width", whole.high.x - whole.low.x);
    set_number(L, "height", whole.high.y - whole.low.y);
    lua_setfield(L, -2, "level");
}

static void set_teams(lua_State *L, const Scene *scene) {
    lua_newtable(L);
    for (int i = 0; i < int_min(scene->frame->teams.count, TEAMS_LISTED); i++) {
        const Team *team = &scene->frame->teams.items[i];
        // One that all have left, as the downed do, still has its rank.
        if (team->spawned == 0 && team->rank == 0) continue;
        lua_createtable(L, 0, 4);
        set_string(L, "name", team->name.text);
        panel_set_color(L, theme_team(scene->theme, i));
        set_number(L, "alive", team->alive);
        set_number(L, "lost", team->spawned - team->alive);
        panel_append(L);
    }
    lua_setfield(L, -2, "teams");
}

// Each is placed at whoever it happened to.
static void set_events(lua_State *L, const Scene *scene) {
    lua_newtable(L);
    for (int i = 0; i < scene->frame->events.count; i++) {
        const JournalEntry *event = &scene->frame->events.items[i];
        const Party *party = event->kind == EVENT_HIT ? &event->other : &event->agent;
        lua_createtable(L, 0, 7);
        const Pose *now = frame_find(scene->frame, party->id);
        set_place(L, scene->camera, now ? drawn_centre(now) : party->at,
                  now ? drawn_radius(now) : party->radius);
        set_string(L, "kind", EVENT_NAMES[event->kind]);
        set_number(L, "age", greater(0, scene->now - (double)event->tick - 1) / TICKS_PER_SECOND);
        set_number(L, "amount", event->amount);
        set_number(L, "id", party->id);
        set_number(L, "other", (party == &event->agent ? event->other : event->agent).id);
        panel_set_flag(L, "friendly", event->other.id && event->agent.team == event->other.team);
        panel_append(L);
    }
    lua_setfield(L, -2, "events");
}

// A circle's tip is a label while the mouse is on it.
static bool is_for_panels(const Scene *scene, const FrameDrawing *drawing, Vec2 at, Vec2 mouse) {
    if (drawing->kind != DRAWING_CIRCLE) return drawing->kind >= DRAWING_LABEL;
    double reach = greater(drawing->amount * scene->camera->zoom, 8 * scene->camera->scale);
    return *drawing->text && vec_distance(camera_to_screen(scene->camera, at), mouse) <= reach;
}

// Lines and circles are drawn in the arena. The rest, which are as large at any zoom, are the panels' to
// draw.
static void set_drawings(lua_State *L, const Scene *scene, Vec2 mouse) {
    lua_newtable(L);
    for (int i = 0; i < scene->frame->drawings.count; i++) {
        const FrameDrawing *drawing = &scene->frame->drawings.items[i];
        const Pose *pose =
            vec_length(drawing->from) == 0 ? frame_find(scene->frame, drawing->from_agent) : NULL;
        Vec2 at;
        if (!scene_shows(scene, drawing) || !scene_locate(scene, drawing->from_agent, drawing->from, &at) ||
            !is_for_panels(scene, drawing, at, mouse) ||
            !camera_sees(scene->camera, camera_to_screen(scene->camera, at), 0) ||
            lua_rawlen(L, -1) >= LABELLED_LIMIT)
            continue;
        lua_createtable(L, 0, 8);
        set_place(L, scene->camera, pose ? drawn_centre(pose) : at, pose ? drawn_radius(pose) : 0);
        bool is_tip = drawing->kind == DRAWING_CIRCLE;
        panel_set_color(L, is_tip ? scene->theme->bright : scene_color_of(scene, drawing));
        set_string(L, "kind", DRAWING_NAMES[is_tip ? DRAWING_LABEL : drawing->kind]);
        set_string(L, "text", drawing->text);
        set_number(L, "amount", drawing->amount);
        set_number(L, "limit", drawing->limit);
        panel_append(L);
    }
    lua_setfield(L, -2, "drawings");
}

void panel_push_fault(lua_State *L, const Fault *fault) {
    lua_newtable(L);
    panel_set_text(L, "file", fault->file);
    set_string(L, "message", fault->message);
    panel_set_text(L, "source", fault->source);
    panel_set_text(L, "trace", fault->trace);
    panel_set_text(L, "agent", fault->agent);
    if (fault->line > 0) set_number(L, "line", fault->line);
    if (fault->tick >= 0) set_number(L, "tick", (double)fault->tick);
}

static void set_costs(lua_State *L, const PhaseTimer *timer) {
    lua_newtable(L);
    for (TickPhase phase = 0; timer && timer->ticks > 0 && phase < TICK_PHASES; phase++) {
        lua_createtable(L, 0, 2);
        set_string(L, "phase", tick_phase_name(phase));
        set_number(L, "seconds", timer->seconds[phase] / (double)timer->ticks);
        panel_append(L);
    }
    lua_setfield(L, -2, "costs");
}

static void set_status(lua_State *L, const Status *status) {
    panel_set_flag(L, "interactive", status->interactive);
    panel_set_flag(L, "paused", status->paused);
    panel_set_flag(L, "halted", status->halted);
    panel_set_flag(L, "needs_restart", status->needs_restart);
    panel_set_flag(L, "loaded", !status->waiting_for_files);
    panel_set_flag(L, "help", status->help);
    set_number(L, "speed", status->speed);
    set_costs(L, status->timer);
    panel_set_text(L, "notice", status->notice);
    set_number(L, "notice_age", status->notice_age);
    if (!status->fault) return;
    panel_push_fault(L, status->fault);
    lua_setfield(L, -2, "fault");
}

static const char *result_of(const Frame *frame) {
    if (frame->is_test) return frame->over ? "passed" : NULL;
    if (!frame->decided && !frame->over) return NULL;
    return frame->winner != NO_TEAM ? "won" : frame->decided ? "draw" : "finished";
}

static void set_clock_and_result(lua_State *L, const Frame *frame) {
    set_string(L, "scenario", frame->scenario.text);
    lua_pushinteger(L, frame->seed);
    lua_setfield(L, -2, "seed");
    set_number(L, "tick", (double)frame->tick);
    set_number(L, "time", seconds_from_ticks(frame->tick));
    panel_set_text(L, "result", result_of(frame));
    if (result_of(frame) && frame->winner != NO_TEAM)
        set_string(L, "winner", frame->teams.items[frame->winner].name.text);
}

void panel_push_view(lua_State *L, const Scene *scene, const Status *status) {
    const Frame *frame = scene->frame;
    lua_newtable(L);
    set_number(L, "width", scene->camera->size.x / scene->camera->scale);
    set_number(L, "height", scene->camera->size.y / scene->camera->scale);
    set_clock_and_result(L, frame);
    set_status(L, status);
    panel_push_places(L, scene);
    lua_setfield(L, -2, "places");
    set_teams(L, scene);
    Vec2 corner = vec_sub(scene->camera->size, scene->camera->reserved);
    set_number(L, "right", corner.x / scene->camera->scale);
    set_number(L, "bottom", corner.y / scene->camera->scale);
    set_agents(L, scene);
    set_level(L, scene);
    panel_set_flag(L, "labels", scene->shown.labels != FOR_NOBODY);
    panel_set_flag(L, "all_labels", scene->shown.labels == FOR_EVERYBODY);
    panel_set_flag(L, "playable", frame->wants_input);
    set_events(L, scene);
    set_drawings(L, scene, status->mouse);
    panel_set_text(L, "controls", frame->legend.text);
    panel_set_text(L, "buttons", frame->keymap.text);
    panel_push_curves(L, scene);
    lua_setfield(L, -2, "curves");
    if (!status->ui) return;
    panel_push_workbench(L, scene, status);
    lua_setfield(L, -2, "workbench");
}
