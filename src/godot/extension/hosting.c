// Opening a world, and all that calls back into GDScript.
#include "godot/extension/core.h"

static const Variant *ask(Core *core, const Variant *callable, const char *text) {
    scope_end(&core->lent);
    return call_method(&core->lent, callable, "call", make_text(&core->lent, text));
}

// The callable gives null for no such file, and anything else but bytes for one that cannot be read.
static const void *load_file(void *context, const char *path, size_t *size) {
    Core *core = context;
    const Variant *answer = ask(core, core->load, path);
    const void *bytes = bytes_of(answer, size);
    if (bytes || engine.variant_get_type(answer) == TYPE(NIL)) return bytes;
    *size = SIZE_MAX;
    return "";
}

static const char *list_folder(void *context, const char *folder) {
    Core *core = context;
    return text_of(&core->lent, ask(core, core->list, folder));
}

static void log_line(void *context, const char *line) {
    Scope scope = {0};
    call_method(&scope, ((const Core *)context)->log, "call", make_text(&scope, line));
    scope_end(&scope);
}

enum {
    PROJECT,
    SCENARIO,
    SEED,
    SETTINGS,
    GRID,
    CELL_SIZE,
    LIVE,
    RECORD,
    TIME_LIMIT,
    LOAD,
    LIST,
    LOG,
    OPTIONS
};

static Variant *open_world(const Call *call) {
    Core *core = call->core;
    if (core->world) return make_flag(call->scope, false);
    core->load = make_copy(&core->kept, call->arguments[LOAD]);
    core->list = make_copy(&core->kept, call->arguments[LIST]);
    core->log = make_copy(&core->kept, call->arguments[LOG]);
    const int64_t *seed = inside(call->arguments[SEED], TYPE(INT));
    SparOptions options = {.project = text_at(call, PROJECT),
                           .scenario = text_at(call, SCENARIO),
                           .seed = seed ? *seed : 0,
                           .set = text_at(call, SETTINGS),
                           .grid = text_at(call, GRID),
                           .cell_size = (float)number_at(call, CELL_SIZE),
                           .live = flag_at(call, LIVE),
                           .record = text_at(call, RECORD),
                           .time_limit = number_at(call, TIME_LIMIT),
                           .context = core,
                           .load = flag_at(call, LOAD) ? load_file : NULL,
                           .list = flag_at(call, LIST) ? list_folder : NULL,
                           .log = log_line};
    core->world = spar_open(&options, &core->failure);
    return make_flag(call->scope, core->world != NULL);
}

// The callable takes an Array of the arguments. It gives an Array of its results, or a message to fail with.
static void run_function(SparWorld *world, void *callable, const SparValue *arguments, int count) {
    Scope scope = {0};
    Variant *given = make_array(&scope, TYPE(ARRAY), (size_t)count);
    for (size_t i = 0; i < (size_t)count; i++)
        set_item(given, i, value_to_variant(&scope, world, &arguments[i]));
    const Variant *results = call_method(&scope, callable, "call", given);
    const char *message = text_of(&scope, results);
    if (inside(results, TYPE(ARRAY))) {
        for (size_t i = 0, all = size_of(results); i < all; i++) {
            SparValue result = value_from_variant(&scope, world, item_of(results, i));
            spar_answer(world, &result);
        }
    } else {
        spar_raise(world, message ? message : "the game's function has failed");
    }
    scope_end(&scope);
}

static Variant *define(const Call *call) {
    Variant *callable = make_copy(&call->core->kept, call->arguments[1]);
    return make_flag(call->scope, spar_define(call->world, text_at(call, 0), run_function, callable));
}

static Variant *last_error(const Call *call) {
    const SparError *error = call->world ? spar_last_error(call->world) : &call->core->failure;
    return make_row(call->scope, "issi", (int64_t)error->kind, error->message, error->file,
                    (int64_t)error->line);
}

// GDScript's own push_error could only blame a line of the add-on.
static Variant *report(const Call *call) {
    const char *message = text_at(call, 0), *file = text_at(call, 1);
    engine.print_script_error(message ? message : "", "spar", file ? file : "", (int32_t)number_at(call, 2),
                              false);
    return NULL;
}

const CoreMethod CORE_HOSTING[] = {{"open", OPTIONS, open_world},
                                   {"define", 2, define},
                                   {"last_error", 0, last_error},
                                   {"report", 3, report},
                                   {NULL, 0, NULL}};
