// Opening a world, stepping it and closing it.
#include "base/hash.h"
#include "library/events.h"
#include "library/files.h"
#include "library/functions.h"
#include "library/recordings.h"
#include "map/formats/text_map.h"
#include "script/sources/maps.h"

static const double STALL_SECONDS = 0.25;

static void *allocate_plainly(void *context, size_t size) {
    (void)context;
    return malloc(size);
}

static void release_plainly(void *context, void *block, size_t size) {
    (void)context, (void)size;
    free(block);
}

static void release_lines(SparWorld *world) {
    guest_log(world, text_string(&world->held_lines));
    text_clear(&world->held_lines);
}

static void print_to_log(void *context, const char *line, size_t length) {
    SparWorld *world = context;
    text_add_without_nuls(&world->held_lines, line, length);
    if (!world->is_trying) release_lines(world);
}

// A hook fails again each time that it is called, and is reported only the first time. A step reports one
// mishap, and logs any other that is news.
static void note_mishap(void *context, const Fault *fault, bool is_of_brain) {
    SparWorld *world = context;
    uint64_t place = hash_int(hash_string(0, fault->file), fault->line);
    bool is_known = false;
    for (int i = 0; i < world->known_mishaps.count; i++)
        is_known |= world->known_mishaps.items[i] == place;
    if (!is_known) LIST_PUSH(world->known_mishaps, place);
    if (world->is_stepping && !world->has_mishap && (is_of_brain || !is_known)) {
        world->mishap = *fault;
        world->has_mishap = true;
    } else if (!is_known) {
        guest_warn(world, fault);
    }
}

static void beat(void *watchdog) {
    watchdog_beat(watchdog);
}

static bool read_settings(SparWorld *world, const char *lines) {
    Text line = {0};
    for (; lines && *lines; lines = string_next_line(lines)) {
        text_clear(&line);
        text_add_bytes(&line, lines, strcspn(lines, "\r\n"));
        if (line.length > 0 && !settings_add(&world->settings, line.bytes))
            return fault_set(&world->fault, "", 0,
                             "`set` takes NAME.field=VALUE or params.NAME=VALUE, not '%s'", line.bytes);
    }
    text_free(&line);
    return true;
}

static const char *objection_to(const SparOptions *options) {
    for (int i = 0; i < COUNT_OF(options->reserved); i++)
        if (options->reserved[i]) return "the options are not zeroed, or are those of a newer spar";
    if (!options->allocate != !options->release) return "give both `allocate` and `release`, or neither";
    if (options->list && !options->load) return "`list` is of no use without `load`";
    if (options->map && options->grid) return "give a `map` or a `grid`, and not both";
    if (options->cell_size != 0 &&
        !(options->grid && options->cell_size > 0 && options->cell_size < MAP_SIDE_LIMIT))
        return "`cell_size` goes with a `grid`, and is a number of metres above 0";
    if (options->megabytes < 0 || options->megabytes > 65536) return "`megabytes` is from 0 to 65536";
    return options->time_limit <= 1e6 ? NULL : "`time_limit` is at most a million seconds";
}

static MatchOptions match_options_for(SparWorld *world, const SparOptions *options) {
    if (options->grid) text_add(&world->grid, options->grid);
    if (options->cell_size > 0)
        text_format(&world->grid, "\n" TEXT_MAP_CELL_SIZE "%.7g\n", options->cell_size);
    if (options->record) text_add(&world->record, options->record);
    if (options->grid || options->map) text_add(&world->map, options->grid ? GRID_MAP : options->map);
    Host host = {.project = &world->project,
                 .sources = &world->sources,
                 .watchdog = &world->watchdog,
                 .seed = options->seed ? options->seed : 1,
                 .print = print_to_log,
                 .context = world,
                 .megabytes = options->megabytes};
    return (MatchOptions){.script = {.host = host,
                                     .settings = &world->settings,
                                     .hosted = true,
                                     .map = world->map.bytes,
                                     .on_mishap = note_mishap,
                                     .ask_game = functions_ask},
                          .live = options->live || options->record,
                          .explained = options->record != NULL,
                          .observe = events_keep,
                          .observer = world};
}

static bool start_watchdog(SparWorld *world, double seconds) {
    if (seconds < 0) return true;
    world->watchdog.limit = (int)ceil(seconds * WATCHDOG_BEATS_PER_SECOND);
    world->ticker = (Ticker){beat, &world->watchdog, NULL};
    return ticker_start(&world->ticker) ||
           guest_fail(world, SPAR_MISUSE, "there is no thread to keep time with; make `time_limit` negative");
}

static bool finish_opening(SparWorld *world) {
    if (!world->match || !recordings_begin(world)) return guest_fail_with_fault(world);
    sources_describe_wallless(&world->sources, &world->text);
    guest_log(world, text_string(&world->text));
    return true;
}

static bool start_late(SparWorld *world, void *unused) {
    (void)unused;
    world->match = match_create(&world->options, &world->fault);
    if (finish_opening(world)) return true;
    world->halt = world->error;
    return false;
}

// The game can define nothing before it has a world. So a first turn that asks for a function is thrown away.
static bool try_starting(SparWorld *world) {
    world->is_trying = true;
    world->match = match_create(&world->options, &world->fault);
    world->is_trying = false;
    if (!world->was_asked) {
        release_lines(world);
        return finish_opening(world);
    }
    match_destroy(world->match);
    world->match = NULL;
    world->start = start_late;
    text_clear(&world->held_lines);
    return true;
}

static bool open_world(SparWorld *world, void *unused) {
    (void)unused;
    const SparOptions *options = &world->host;
    world->sources = (Sources){.fetch = files_fetch, .list = files_list, .context = world};
    world->sources.tries_again = !options->live && !options->record;
    guest_begin_era(world, 0);
    if (!start_watchdog(world, options->time_limit)) return false;
    if (options->record && !*options->record) return guest_fail(world, SPAR_MISUSE, "`record` names no file");
    if (!files_find_scenario(world, options) || !read_settings(world, options->set)) {
        world->fault.in_command_line = true;
        return guest_fail_with_fault(world);
    }
    world->options = match_options_for(world, options);
    return try_starting(world);
}

static SparWorld *refuse(SparError *error, SparErrorKind kind, const char *message) {
    if (error) *error = (SparError){.kind = kind};
    if (error) string_copy(error->message, sizeof error->message, message);
    return NULL;
}

// The game's blocks need not be aligned, so the world lies in one of its heap's.
static bool make_room(Heap *heap, SparWorld **world) {
    jmp_buf escape;
    heap->escape = &escape;
    if (setjmp(escape) == 0) *world = memory_new(sizeof **world);
    heap->escape = NULL;
    return *world != NULL;
}

SparWorld *spar_open(const SparOptions *options, SparError *error) {
    SparOptions host = options ? *options : (SparOptions){0};
    if (objection_to(&host)) return refuse(error, SPAR_MISUSE, objection_to(&host));
    Heap heap = {.allocate = host.allocate ? host.allocate : allocate_plainly,
                 .release = host.release ? host.release : release_plainly,
                 .context = host.context};
    SparWorld *world = NULL;
    Heap *outer = memory_use(&heap);
    bool has_room = make_room(&heap, &world);
    memory_use(outer);
    if (!has_room) return refuse(error, SPAR_OUT_OF_MEMORY, "out of memory");
    world->serial = guest_new_mark();
    world->host = host;
    world->heap = heap;
    if (guest_report(world, guest_enter(world, open_world, NULL), error)) return world;
    spar_close(world);
    return NULL;
}

static bool say_last_words(SparWorld *world, void *unused) {
    (void)unused;
    Text warning = {0};
    if (world->match) settings_describe_unmatched(&world->settings, &warning);
    guest_log(world, text_string(&warning));
    recordings_end(world);
    return true;
}

// All that a world holds is in its heap, except for the recording's file.
void spar_close(SparWorld *world) {
    if (!world || world->is_busy) return;
    guest_enter(world, say_last_words, NULL);
    if (world->ticker.beat) ticker_stop(&world->ticker);
    recorder_abandon(world->recorder);
    Heap heap = world->heap;
    heap_free_all(&heap);
}

// A live world has undone the tick in which a brain ran away. It is run again without that brain.
static bool run_tick(SparWorld *world) {
    while (match_step(world->match, &world->fault) == MATCH_FAILED) {
        world->told.count = 0;
        GameCall call = {.verb = VERB_BREAK_DOWN, .agent = game_take_runaway(match_script(world->match))};
        if (!call.agent) return false;
        note_mishap(world, &world->fault, true);
        Fault unheard;
        if (hosted_call(world->match, &call, &(Value){0}, &unheard) != CALL_DONE) return false;
    }
    return true;
}

static bool step(SparWorld *world, void *unused) {
    (void)unused;
    if (!guest_can_go_on(world)) return false;
    world->told.count = 0;
    world->has_mishap = false;
    world->is_stepping = true;
    bool has_run = run_tick(world);
    world->is_stepping = false;
    if (!has_run) {
        recordings_flush(world);
        return guest_halt_with_fault(world);
    }
    recordings_add_step(world);
    if (!world->has_mishap) return true;
    world->fault = world->mishap;
    return guest_fail_with_fault(world);
}

bool spar_step(SparWorld *world, SparError *error) {
    return guest_report(world, guest_do(world, step, NULL), error);
}

bool spar_is_halted(SparWorld *world) {
    return !guest_is_open(world) || world->halt.kind != SPAR_OK;
}

int spar_due(SparWorld *world, double seconds, double *share) {
    if (share) *share = 0;
    if (!guest_is_open(world)) return 0;
    world->owed += seconds > 0 ? lesser(seconds, STALL_SECONDS) * TICKS_PER_SECOND : 0;
    // Frames of just one tick must not alternate between none and two through rounding.
    int due = (int)(world->owed + 1e-6);
    world->owed -= due;
    if (share) *share = greater(world->owed, 0);
    return due;
}

int64_t spar_tick(SparWorld *world) {
    const World *fight = guest_fight(world);
    return fight ? fight->tick : 0;
}

const char *spar_winner(SparWorld *world) {
    bool has_ended = guest_is_open(world) && match_state(world->match)->ending != ENDING_NONE;
    return has_ended ? match_outcome(world->match)->winner.text : NULL;
}

uint64_t spar_hash(SparWorld *world) {
    return guest_is_open(world) ? match_hash(world->match) : 0;
}
