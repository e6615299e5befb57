#include "match/recording/recorder.h"

#include <errno.h>

#include "base/ownership.h"
#include "base/platform.h"
#include "match/recording/art_codec.h"
#include "match/recording/frame_codec.h"
#include "match/recording/map_codec.h"
#include "match/recording/note_codec.h"
#include "match/rewind.h"

// A chunk of steps is written when it reaches any of these.
enum { REEL_STEPS = TICKS_PER_SECOND };
enum { REEL_BYTES = 8 << 20 };
static const double REEL_SECONDS = 0.9;
// Past this, a recording is written even if it may not be worth keeping.
enum { WAITING_BYTES_MOST = 256 << 20 };

struct Recorder {
    char *path;
    FILE *file; // NULL while the old recording still stands
    int error;
    bool is_worth_keeping;
    Text unwritten; // whole chunks
    Text reel, notes, edit, failure;
    uint32_t first_step, steps;
    double waiting_since; // for the oldest step that is unwritten; 0 if there is none
    Frame before;
    const Map *map; // only compared
    uint64_t map_hash;
    uint32_t maps;
    ArtKeys artworks;
};

static void put_pair(Text *out, const char *key, const char *value) {
    wire_put_string(out, key);
    wire_put_string(out, value);
}

static void put_number_pair(Text *out, const char *key, int64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", (long long)value);
    put_pair(out, key, digits);
}

static void put_head(Text *out, const MatchOptions *options) {
    const Project *project = options->script.host.project;
    const Settings *settings = options->script.settings;
    put_pair(out, "version", SPAR_VERSION);
    put_pair(out, "main", project->main);
    put_pair(out, "beside", project->beside);
    put_pair(out, "root", project->root);
    put_pair(out, "shipped", project->shipped);
    put_number_pair(out, "seed", options->script.host.seed);
    put_number_pair(out, "live", options->live);
    if (options->script.hosted) put_number_pair(out, "hosted", 1);
    if (options->script.map) put_pair(out, "map", options->script.map);
    if (options->has_length) put_number_pair(out, "length", options->length);
    if (options->test) put_pair(out, "test", options->test);
    for (int i = 0; settings && i < settings->count; i++) {
        put_pair(out, "set", settings->items[i].path);
        put_pair(out, "to", settings->items[i].value);
    }
}

static void put_source(Text *out, const Source *source) {
    if (!source_bytes(source)) {
        put_pair(out, "", source->path);
        return;
    }
    wire_put_string(out, source->path);
    wire_put_bytes(out, source->bytes.bytes, (size_t)source->bytes.length);
}

// Those that were edited travel with their reload. One that is not in the recording was missing.
static void add_new_sources(Recorder *recorder, const Host *host, bool is_first) {
    Text content = {0};
    for (int i = 0; i < host->sources->all.count; i++) {
        Source *source = host->sources->all.items[i];
        bool is_due = is_first ? sources_find(host->sources, source->path) == source
                               : !source->recorded && source->revision == 0;
        source->recorded |= is_first || !source->error;
        if (!is_due || source->error) continue;
        if (!project_is_internal(host->project, source->path)) put_source(&content, source);
        if (content.length < REEL_BYTES) continue;
        chunks_put(&recorder->unwritten, "FILE", 0, 0, &content);
        text_clear(&content);
    }
    if (content.length > 0) chunks_put(&recorder->unwritten, "FILE", 0, 0, &content);
    text_free(&content);
}

static uint32_t number_of_map(Recorder *recorder, const Map *map) {
    if (!map) return 0;
    if (map == recorder->map && map->hash == recorder->map_hash) return recorder->maps;
    Text content = {0};
    codec_put_map(&content, map);
    chunks_put(&recorder->unwritten, "AREA", ++recorder->maps, 0, &content);
    text_free(&content);
    recorder->map = map;
    recorder->map_hash = map->hash;
    return recorder->maps;
}

static void put_point(Text *out, Vec2 point) {
    wire_put_double(out, point.x);
    wire_put_double(out, point.y);
}

static void put_input(Text *out, const Input *input) {
    put_point(out, input->move);
    put_point(out, input->aim);
    wire_put_count(out, input->aims);
    wire_put_string(out, input->held);
    wire_put_string(out, input->pressed);
    put_point(out, input->right_stick);
    put_point(out, input->pointer);
    wire_put_count(out, input->points);
}

static void put_call(Text *out, const GameCall *call) {
    wire_put_string(out, VERB_NAMES[call->verb]);
    wire_put_count(out, call->agent);
    wire_put_string(out, call->name ? call->name : "");
    for (int i = 0; i < COUNT_OF(call->numbers); i++)
        wire_put_double(out, call->numbers[i]);
    wire_put_count(out, call->value.kind);
    wire_put_double(out, call->value.number);
    wire_put_count(out, call->value.agent);
    wire_put_bytes(out, call->value.text ? call->value.text : "", call->value.length);
}

static void put_command(Text *out, const LogEntry *command, const Sources *sources) {
    Text content = {0};
    if (command->kind == ENTRY_INPUT) put_input(&content, &command->input);
    if (command->kind >= ENTRY_CALL) put_call(&content, &command->call);
    if (command->kind == ENTRY_CODE) wire_put_count(&content, command->agent);
    if (command->text) wire_put_string(&content, command->text);
    for (int i = 0; command->kind == ENTRY_RELOAD && i < sources->all.count; i++)
        if (sources->all.items[i]->revision == command->revision) put_source(&content, sources->all.items[i]);
    wire_put_string(out, ENTRY_NAMES[command->kind]);
    wire_put_bytes(out, content.bytes, (size_t)content.length);
    text_free(&content);
}

static void put_last(Text *out, const Log *log, int end, Tick tick, const Sources *sources) {
    int first = end;
    while (first > log->forgotten && log_at(log, first - 1)->tick == tick)
        first--;
    for (int place = first; place < end; place++)
        put_command(out, log_at(log, place), sources);
}

static void put_commands(Text *out, const Match *match, Tick tick) {
    const Sources *sources = match_options(match)->script.host.sources;
    Text content = {0};
    put_last(&content, match_log(match), match_state(match)->commands_done, tick, sources);
    put_last(&content, match_answers(match), match_state(match)->answers_done, tick, sources);
    wire_put_bytes(out, content.bytes, (size_t)content.length);
    text_free(&content);
}

static void put_notes(Recorder *recorder, const Notes *notes) {
    Notes with_edit = {0};
    if (recorder->edit.length > 0) {
        LIST_COPY(with_edit.all, notes->all);
        text_copy(&with_edit.text, &notes->text);
        notes_add(&with_edit, NOTE_EDIT, 0, recorder->edit.bytes, (size_t)recorder->edit.length);
        text_clear(&recorder->edit);
        notes = &with_edit;
    }
    codec_put_notes(notes, &recorder->reel, &recorder->notes);
    notes_free(&with_edit);
}

void recorder_note_edit(Recorder *recorder, const char *changes) {
    text_add(&recorder->edit, changes);
}

static void end_reel(Recorder *recorder) {
    // A step without notes takes one byte.
    if ((uint32_t)recorder->notes.length > recorder->steps)
        chunks_put(&recorder->unwritten, "NOTE", recorder->first_step, recorder->steps, &recorder->notes);
    if (recorder->steps > 0)
        chunks_put(&recorder->unwritten, "REEL", recorder->first_step, recorder->steps, &recorder->reel);
    text_clear(&recorder->reel);
    text_clear(&recorder->notes);
    recorder->steps = 0;
}

// An old file is whole until all that is unwritten has taken its place.
static void take_file(Recorder *recorder) {
    if (!path_is_stream(recorder->path)) {
        Fault unheard;
        Draft draft = draft_begin(recorder->path);
        draft_add(&draft, recorder->unwritten.bytes, (size_t)recorder->unwritten.length);
        draft_finish(&draft, recorder->path, &unheard);
        recorder->error = draft.error;
        text_clear(&recorder->unwritten);
    }
    if (!recorder->error && !(recorder->file = file_open(recorder->path, "ab"))) recorder->error = errno;
}

void recorder_flush(Recorder *recorder) {
    end_reel(recorder);
    recorder->waiting_since = 0;
    bool is_due = recorder->is_worth_keeping || recorder->unwritten.length > WAITING_BYTES_MOST;
    if (!recorder->file && !recorder->error && is_due) take_file(recorder);
    if (!recorder->file) return;
    size_t length = (size_t)recorder->unwritten.length;
    if (length > 0 && !recorder->error &&
        (fwrite(recorder->unwritten.bytes, 1, length, recorder->file) != length ||
         fflush(recorder->file) != 0))
        recorder->error = errno;
    text_clear(&recorder->unwritten);
}

static void add_step(Recorder *recorder, const Match *match, const Frame *frame, uint32_t step,
                     bool is_first) {
    if (step != recorder->first_step + recorder->steps) end_reel(recorder);
    if (recorder->steps++ == 0) {
        recorder->first_step = step;
        if (recorder->waiting_since == 0) recorder->waiting_since = clock_seconds();
        codec_clear(&recorder->before);
    }
    add_new_sources(recorder, &match_options(match)->script.host, is_first);
    codec_put_art(&recorder->unwritten, frame, &recorder->artworks);
    put_commands(&recorder->reel, match, is_first ? -1 : (Tick)step - 1);
    wire_put_count(&recorder->reel, match_hash(match));
    wire_put_count(&recorder->reel, number_of_map(recorder, frame->map));
    put_notes(recorder, match_notes(match));
    codec_put_frame(&recorder->reel, &recorder->before, frame);
    frame_copy(&recorder->before, frame);
}

bool recorder_is_worth_keeping(const Match *match) {
    const Settings *settings = match_options(match)->script.settings;
    bool all_matched = true;
    for (int i = 0; settings && i < settings->count; i++)
        all_matched &= settings->items[i].matched;
    return (match_world(match)->tick > 0 || match_state(match)->over) &&
           (all_matched || match_has_cues(match));
}

void recorder_add(Recorder *recorder, const Match *match, const Frame *frame) {
    recorder->is_worth_keeping = recorder->is_worth_keeping || recorder_is_worth_keeping(match);
    // The step that finds the run over does not move the clock.
    add_step(recorder, match, frame, (uint32_t)frame->tick + match_state(match)->over, false);
    // A game cannot spare a long step, so its reels are short, and end between the ticks that take keyframes.
    bool is_lull = match_options(match)->script.hosted && frame->tick % (REEL_STEPS / 2) == REEL_STEPS / 4;
    if (is_lull || recorder->steps >= REEL_STEPS ||
        recorder->reel.length + recorder->notes.length >= REEL_BYTES)
        recorder_flush(recorder);
}

static bool has_kept_up(const Recorder *recorder, Fault *fault) {
    return !recorder->error ||
           fault_set(fault, recorder->path, 0, "cannot write: %s", file_explain(recorder->error));
}

bool recorder_keep_up(Recorder *recorder, Fault *fault) {
    if (recorder->steps > 0 && clock_seconds() - recorder->waiting_since > REEL_SECONDS)
        recorder_flush(recorder);
    return has_kept_up(recorder, fault);
}

static void add_beginning(Recorder *recorder, const Match *match) {
    Text content = {0};
    Frame frame = {0};
    chunks_put_first_line(&recorder->unwritten);
    put_head(&content, match_options(match));
    chunks_put(&recorder->unwritten, "HEAD", 0, 0, &content);
    text_clear(&content);
    codec_put_layout(&content);
    chunks_put(&recorder->unwritten, "COLS", 0, 0, &content);
    frame_capture(&frame, match);
    const Text *save = match_options(match)->save;
    uint32_t first = save ? (uint32_t)frame.tick : 0;
    if (save) chunks_put(&recorder->unwritten, "SAVE", first, 0, save);
    add_step(recorder, match, &frame, first, true);
    end_reel(recorder);
    frame_free(&frame);
    text_free(&content);
}

static void destroy(Recorder *recorder) {
    text_free(&recorder->unwritten);
    text_free(&recorder->reel);
    text_free(&recorder->notes);
    text_free(&recorder->edit);
    text_free(&recorder->failure);
    frame_free(&recorder->before);
    LIST_FREE(recorder->artworks);
    memory_free(recorder->path);
    memory_free(recorder);
}

void recorder_name_file(const char *path, bool is_first, Text *file) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.'), *ending = dot && dot > name ? dot : name + strlen(name);
    if (is_first) {
        text_add(file, path);
        return;
    }
    for (int number = 2; number == 2 || path_info(file->bytes).kind != PATH_MISSING; number++) {
        text_clear(file);
        text_format(file, "%.*s-%d%s", (int)(ending - path), path, number, ending);
    }
}

Recorder *recorder_open(const char *path, const Match *match, Fault *fault) {
    if (!ownership_check(path, OUTPUT_RECORDING, fault)) return NULL;
    Recorder *recorder = memory_new(sizeof *recorder);
    recorder->path = memory_copy_string(path);
    recorder->is_worth_keeping = match_options(match)->script.hosted || !ownership_has_content(path);
    add_beginning(recorder, match);
    recorder_flush(recorder);
    if (has_kept_up(recorder, fault)) return recorder;
    recorder_abandon(recorder);
    destroy(recorder);
    return NULL;
}

void recorder_note_failure(Recorder *recorder, const Fault *failure) {
    if (recorder) fault_describe(failure, &recorder->failure);
}

bool recorder_close(Recorder *recorder, Fault *fault) {
    if (!recorder) return true;
    end_reel(recorder);
    chunks_put(&recorder->unwritten, "DONE", recorder->failure.length > 0, 0, &recorder->failure);
    recorder_flush(recorder);
    if (recorder->file && fclose(recorder->file) != 0 && !recorder->error) recorder->error = errno;
    bool written = has_kept_up(recorder, fault);
    destroy(recorder);
    return written;
}

void recorder_spare_old(Recorder *recorder) {
    if (recorder) recorder->is_worth_keeping = false;
}

void recorder_abandon(Recorder *recorder) {
    if (recorder && recorder->file) fclose(recorder->file);
}

bool recorder_run(const char *path, Match *match, bool *ran, Fault *fight_fault, Fault *fault) {
    Recorder *recorder = recorder_open(path, match, fault);
    Frame frame = {0};
    MatchStatus status = MATCH_RUNNING;
    while (recorder && status == MATCH_RUNNING && recorder_keep_up(recorder, fault)) {
        status = match_step(match, fight_fault);
        if (status == MATCH_FAILED) break;
        frame_capture(&frame, match);
        recorder_add(recorder, match, &frame);
    }
    frame_free(&frame);
    *ran = status != MATCH_FAILED;
    if (!*ran) recorder_note_failure(recorder, fight_fault);
    return recorder && recorder_close(recorder, fault);
}
