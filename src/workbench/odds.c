#include "workbench/odds.h"

#include "base/hash.h"

#define PERSON "human"
#define USUAL_STAND_IN "average"

// An errand gets this long to answer before the next move of a drag replaces it.
static const double PATIENCE_SECONDS = 0.1;
enum { SLIDER_FIELDS = 4 }; // of a tweak's line, that say which number it is

static bool is_lent(const Odds *odds) {
    return *odds->lent.text && strcmp(odds->player.text, odds->lent.text) == 0;
}

static bool wants_stand_in(const Odds *odds) {
    return strcmp(odds->player.text, PERSON) == 0 || is_lent(odds);
}

static const char *player_of(const Odds *odds) {
    if (!wants_stand_in(odds)) return odds->player.text;
    return *odds->stand_in.text ? odds->stand_in.text : USUAL_STAND_IN;
}

static void ask_who_plays(Odds *odds, Live *live) {
    Data answer = {0};
    Fault unheard;
    int at = 0;
    if (match_ask(live->match, "player", 0, &answer, &unheard)) {
        odds->player_path = name_from(data_read(&answer, &at).string);
        odds->player = name_from(data_read(&answer, &at).string);
    }
    data_free(&answer);
}

static void add_watched(Edition *edition, const Watcher *watcher) {
    for (int i = 0; i < watcher->files.count; i++) {
        const Watched *file = &watcher->files.items[i];
        if (edition_wants_file(&edition->project, file->path))
            edition_add_file(edition, file->path, watched_bytes(file));
    }
}

// The player's setting always comes last.
static void describe_setup(Edition *edition, const Odds *odds, const Live *live) {
    const MatchOptions *options = &live->options;
    *edition =
        (Edition){.project = *live->project, .has_length = options->has_length, .length = options->length};
    text_add(&edition->test, options->test ? options->test : "");
    Text player = {0};
    text_format(&player, "%s=%s", odds->player_path.text, player_of(odds));
    settings_copy_with(&edition->settings, options->script.settings, player.bytes);
    text_free(&player);
}

static void take_edition(Edition *edition, const Odds *odds, const Live *live) {
    describe_setup(edition, odds, live);
    text_copy(&edition->tweaks, &live->tweaks);
    add_watched(edition, &live->watcher);
    add_watched(edition, &odds->watcher);
}

// For an edit that was made before anybody asked: without the sliders, or else without the last reload.
static void recall_before(Odds *odds, const Live *live) {
    Sources earlier = *live->sources;
    if (live->tweaks.length == 0 && earlier.revision-- == 0) return;
    describe_setup(&odds->before, odds, live);
    for (int i = 0; i < odds->now.files.all.count; i++) {
        const Source *file = odds->now.files.all.items[i];
        const Source *old = live->tweaks.length == 0 ? sources_find(&earlier, file->path) : NULL;
        edition_add_file(&odds->before, file->path, source_bytes(old ? old : file));
    }
}

// A file that an edition never read is taken to have been as it was first seen.
static void learn_files(Edition *edition, const Edition *from) {
    for (int i = 0; edition_is_set(edition) && i < from->files.all.count; i++)
        edition_add_file(edition, from->files.all.items[i]->path, source_bytes(from->files.all.items[i]));
}

// Folds in each slider of `tweaks` that is not so in `others`. It becomes 1 if there are several.
static uint64_t add_moved(uint64_t slider, const Text *tweaks, const Text *others) {
    Text line = {0};
    for (const char *at = text_string(tweaks); *at; at = string_next_line(at)) {
        text_clear(&line);
        text_add_bytes(&line, at, (size_t)(string_next_line(at) - at));
        if (strstr(text_string(others), line.bytes)) continue;
        char *end = line.bytes;
        for (int field = 0; *end && field < SLIDER_FIELDS; end++)
            field += *end == '\t';
        *end = '\0';
        uint64_t moved = hash_string(2, line.bytes);
        slider = slider == 0 || slider == moved ? moved : 1;
    }
    text_free(&line);
    return slider;
}

static uint64_t moved_slider(const Edition *from, const Edition *to) {
    return add_moved(add_moved(0, &from->tweaks, &to->tweaks), &to->tweaks, &from->tweaks);
}

static bool have_same_files(const Edition *a, const Edition *b) {
    StringList edited = {0};
    editions_list_edited(a, b, &edited);
    bool same = edited.count == 0;
    strings_free(&edited);
    return same;
}

static bool are_alike(const Edition *a, const Edition *b) {
    return moved_slider(a, b) == 0 && editions_are_set_alike(a, b) && have_same_files(a, b);
}

static bool has_comparison(const Odds *odds) {
    return edition_is_set(&odds->before) && !are_alike(&odds->before, &odds->now);
}

// The moves of one slider, one after another, are one edit. Saving the sliders is none, and neither is
// mending a file that did not load.
static bool begins_an_edit(Odds *odds, const Edition *next) {
    bool has_same_files = have_same_files(&odds->now, next);
    bool only_slides = has_same_files && editions_are_set_alike(&odds->now, next);
    uint64_t slider = only_slides ? moved_slider(&odds->now, next) : 0;
    bool slides_on = slider > 1 && slider == odds->slider;
    bool saves = odds->is_following && !has_same_files && next->tweaks.length < odds->now.tweaks.length;
    bool mends = !odds->is_due && odds->errand.state == ERRAND_FAILED;
    odds->slider = slider;
    return !edition_is_set(&odds->before) ? !mends : !(slides_on || saves || mends || odds->holds_before);
}

static void move_on_to(Odds *odds, Edition *next) {
    bool becomes_before = begins_an_edit(odds, next);
    edition_free(becomes_before ? &odds->before : &odds->now);
    if (becomes_before) odds->before = odds->now;
    odds->now = *next;
}

static void begin_afresh(Odds *odds, const Live *live, const Edition *first) {
    errand_stop(&odds->errand);
    edition_free(&odds->now);
    edition_free(&odds->before);
    data_free(&odds->report);
    odds->now = *first;
    odds->holds_before = false;
    recall_before(odds, live);
    odds->slider = moved_slider(&odds->before, &odds->now);
}

static void make_due(Odds *odds) {
    odds->is_due = true;
    odds->is_answered = false;
    odds->news++;
}

static void look_for_edits(Odds *odds, Live *live) {
    Edition next;
    ask_who_plays(odds, live);
    take_edition(&next, odds, live);
    learn_files(&odds->now, &next);
    learn_files(&odds->before, &next);
    odds->news++;
    if (strcmp(next.project.main, odds->now.project.main) != 0 || !text_equal(&next.test, &odds->now.test)) {
        begin_afresh(odds, live, &next);
    } else if (!are_alike(&odds->now, &next)) {
        move_on_to(odds, &next);
    } else {
        edition_free(&next);
        return;
    }
    make_due(odds);
}

static void send(Odds *odds, const Live *live) {
    Text brief = {0};
    text_clear(&odds->now.runs);
    message_add_string(&brief, MESSAGE_COMMAND, "odds");
    edition_pack(&odds->now, &brief);
    if (has_comparison(odds)) {
        message_add_string(&brief, MESSAGE_BEFORE, "");
        edition_pack(&odds->before, &brief);
    }
    errand_send(&odds->errand, live->program, &brief);
    odds->sent_at = clock_seconds();
    odds->is_due = false;
    text_free(&brief);
}

// An errand that has been overtaken still gives the best figures that there are, so a drag has some to show.
static void take_message(void *context, const Message *message) {
    Odds *odds = context;
    if (message->kind == MESSAGE_REPORT) {
        text_copy(&odds->report.bytes, &message->body);
        odds->is_answered = !odds->is_due;
    } else if (message->kind == MESSAGE_FILE && !sources_find(&odds->now.files, message->body.bytes)) {
        edition_unpack(&odds->now, message);
        if (edition_is_set(&odds->before)) edition_unpack(&odds->before, message);
        watcher_track(&odds->watcher, LIST_LAST(odds->now.files.all));
    } else if (message->kind != MESSAGE_FILE && !odds->is_due) {
        text_copy(message->kind == MESSAGE_RUNS ? &odds->now.runs : &odds->before.runs, &message->body);
    }
}

void odds_follow(Odds *odds, Live *live) {
    if (!live->match || !live->program) return;
    bool is_saved = (odds->is_following ? watcher_poll : watcher_catch_up)(&odds->watcher);
    if (is_saved || !odds->is_following || odds->epoch != live->epoch || odds->notices != live->notices)
        look_for_edits(odds, live);
    odds->is_following = true;
    odds->epoch = live->epoch;
    odds->notices = live->notices;
    int news = odds->errand.news;
    errand_poll(&odds->errand, take_message, odds);
    if (odds->is_due && (!odds->errand.child || clock_seconds() > odds->sent_at + PATIENCE_SECONDS))
        send(odds, live);
    odds->news += odds->errand.news != news;
}

void odds_rest(Odds *odds) {
    if (odds->errand.child) make_due(odds);
    errand_stop(&odds->errand);
    odds->is_following = false;
}

static void describe_edition(const Edition *edition, const char *key, Data *data) {
    data_open(data, key, DATA_RECORD);
    data_string(data, "tweaks", text_string(&edition->tweaks));
    data_open(data, "settings", DATA_DICTIONARY);
    for (int i = 0; i < edition->settings.count; i++)
        data_string(data, edition->settings.items[i].path, edition->settings.items[i].value);
    data_close(data);
    data_close(data);
}

static void describe_edit(const Odds *odds, Data *data) {
    StringList edited = {0};
    editions_list_edited(&odds->before, &odds->now, &edited);
    data_open(data, "edit", DATA_RECORD);
    describe_edition(&odds->before, "before", data);
    describe_edition(&odds->now, "now", data);
    data_strings(data, "files", &edited);
    data_close(data);
    strings_free(&edited);
}

void odds_describe(const Odds *odds, Data *data) {
    if (!edition_is_set(&odds->now)) return;
    data_string(data, "state", ERRAND_STATE_NAMES[odds->is_due ? ERRAND_RUNNING : odds->errand.state]);
    data_integer(data, "done", odds->is_due ? 0 : odds->errand.headway.done);
    data_integer(data, "total", odds->errand.headway.total);
    data_string(data, "said", text_string(&odds->errand.said));
    data_string(data, "player", player_of(odds));
    data_flag(data, "stands_in", wants_stand_in(odds));
    data_flag(data, "is_lent", is_lent(odds));
    data_flag(data, "holds_before", odds->holds_before);
    data_flag(data, "is_outdated", !odds->is_answered);
    if (has_comparison(odds)) describe_edit(odds, data);
    if (odds->report.bytes.length == 0) return;
    data_open(data, "report", DATA_RECORD);
    text_add_bytes(&data->bytes, odds->report.bytes.bytes, (size_t)odds->report.bytes.length);
    data_close(data);
}

void odds_free(Odds *odds) {
    errand_free(&odds->errand);
    edition_free(&odds->now);
    edition_free(&odds->before);
    watcher_free(&odds->watcher);
    data_free(&odds->report);
}

void odds_choose_stand_in(Odds *odds, const char *player) {
    odds->stand_in = name_from(player);
    odds->epoch = -1;
}

void odds_hold(Odds *odds, bool holds) {
    odds->holds_before = holds;
    odds->slider = 0;
    odds->news++;
    // The next edit then finds nothing to compare with, and keeps this edition with all its runs.
    if (holds) edition_free(&odds->before);
}

void odds_open_fight(Odds *odds, Live *live, int64_t seed, Tick end, const char *how_it_ends) {
    if (!live->match || !odds->is_answered) return;
    int at = 0;
    // The report opens with whether anybody needed a player.
    bool lends = data_read(&odds->report, &at).integer && wants_stand_in(odds);
    Name player = name_from(player_of(odds));
    Text setting = {0}, notice = {0};
    if (lends) text_format(&setting, "%s=%s", odds->player_path.text, player.text);
    bool started = live_start_over(live, setting.bytes, seed);
    text_free(&setting);
    if (!started) return;
    if (lends) odds->lent = player;
    // The window would play on from there.
    live->pause_at = end >= match_stage(live->match)->length ? end : 0;
    text_format(&notice, "opened seed %lld\n%s\n", (long long)seed, how_it_ends);
    if (lends) text_format(&notice, "The player '%s' has the hero.\n", player.text);
    live_announce_start(live, &notice);
}

void odds_take_back_hero(Odds *odds, Live *live) {
    Text setting = {0};
    text_format(&setting, "%s=" PERSON, odds->player_path.text);
    if (is_lent(odds)) live_choose(live, setting.bytes);
    odds->lent = (Name){0};
    text_free(&setting);
}
