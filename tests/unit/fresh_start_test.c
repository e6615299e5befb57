// Random projects and random edits. After each, the fight must hold what a fresh start with those files
// holds.
#include "fight.h"

enum { MODULES = 5 }; // only the last is ever deleted
enum { PROJECTS = 12, EDITS_EACH = 12 };

// It takes hold of the modules, a function, an object and a robot of each as it begins, and shows them all.
static const char MAIN[] =
    "local spar, describe = require 'spar', require 'describe'\n"
    "require 'eager'\n"
    "return spar.scenario { name = 's', script = function(world)\n"
    "  local held = {}\n"
    "  for i = 1, 4 do\n"
    "    local m = require('m' .. i)\n"
    "    held[i] = { m, m.helper, m.new(), m.settings, m.robot, world:spawn(m.robot, { x = 3 * i }) }\n"
    "  end\n"
    "  while true do\n"
    "    local shown = { overlays = require 'overlays', plain = require 'plain' }\n"
    "    for i = 1, require 'count' do shown[i] = require('m' .. i) end\n"
    "    for i, h in ipairs(held) do\n"
    "      assert(h[1] == shown[i], 'a module is no longer the same value')\n"
    "      shown['held' .. i] = { h[2], h[3], h[4], h[5], h[6].robot, h[6].health }\n"
    "    end\n"
    "    for i = 1, 5 do shown['G' .. i], shown['s' .. i] = rawget(_G, 'G' .. i), string['s' .. i] end\n"
    "    print(describe(shown))\n"
    "    world:step()\n"
    "  end\n"
    "end }\n";

typedef enum {
    CONSTANT,
    GLOBAL,
    HELPER,
    NEEDS,
    BASE,
    LIST,
    TREE,
    PATCH,
    PLACE,
    EAGER,
    COMMENT,
    FACETS
} Facet;

typedef struct {
    int modules[MODULES + 1][FACETS]; // from 1
    int count, override, tuning;
} Model;

// The first of these that exists is the one that counts.
static const char *const PLACES[] = {"m%d.lua", "lua/m%d.lua", "lua/m%d/init.lua"};

static void write_or_remove(Fight *fight, const char *name, const char *content) {
    Text path = {0};
    text_format(&path, "%s/%s", fight->folder, name);
    if (content) fight_write(fight, name, content);
    if (!content) remove(path.bytes);
    text_free(&path);
}

static void add_definitions(Text *text, int i, const int *facets, bool needs) {
    text_format(text, "M.blow = spar.action { name = 'blow%d', startup = K / 10, available = M.helper }\n",
                i);
    text_format(text, "M.list = { %s M.blow }\n", facets[LIST] % 2 ? "require('actions.moves').walk," : "");
    if (needs && facets[LIST] % 3 == 0) text_add(text, "table.insert(other.list, M.blow)\n");
    text_add(text, "local root = tree.sequence {");
    for (int step = facets[TREE] % 3; step < 3; step++)
        text_format(text, " tree.wait(%d + K),", step + facets[TREE] / 3);
    text_format(text,
                " }\nM.robot = spar.robot { name = 'r%d', base = %s, body = { health = 10 * K + (%s) },\n", i,
                needs && facets[BASE] % 2 ? "other.robot" : "nil", "rawget(_G, 'G1') or 0");
    text_format(text, "  data = { d%d = K }, actions = { combat = %s },\n", i,
                needs ? "other.list" : "M.list");
    text_format(text, "  brain = tree.brain { name = 't%d', root = root } }\n", i);
    // With no function of its own, it is made again only if it or what it names has changed.
    text_format(text, "M.heir = spar.robot { name = 'h%d', base = M.robot, body = { mass = %d } }\n", i,
                50 + facets[BASE]);
}

static void write_module(Fight *fight, int i, const int *facets, bool exists) {
    Text text = {0}, name = {0};
    int other = facets[NEEDS] % i;
    text_format(&text, "%.*s local spar, tree, M = require 'spar', require 'spar.tree', {}\n",
                facets[COMMENT] % 3, "\n\n");
    if (other) text_format(&text, "local other = require 'm%d'\n", other);
    text_format(&text, "local K = %d\nM.settings = { k = K }\n", 1 + facets[CONSTANT]);
    if (facets[GLOBAL] % 3) text_format(&text, "G%d = %d\n", i, facets[GLOBAL]);
    if (facets[PATCH] % 2) text_format(&text, "function string.s%d() return K end\n", i);
    text_format(&text, "local function inner() return %d + K end\n", facets[HELPER]);
    text_format(&text, "function M.helper() return inner() + %s end\n", other ? "other.helper()" : "0");
    text_add(&text, "local cached\nfunction M.lazy() cached = cached or M.helper() return cached end\n");
    text_format(&text, "local Class = { answer = function() return %d end }\n", facets[HELPER]);
    text_add(&text, "function M.new() return setmetatable({}, Class) end\n");
    add_definitions(&text, i, facets, other != 0);
    text_add(&text, "return M\n");
    for (int place = 0; place < COUNT_OF(PLACES); place++) {
        text_clear(&name);
        text_format(&name, PLACES[place], i);
        write_or_remove(fight, name.bytes, exists && place == facets[PLACE] % 3 ? text.bytes : NULL);
    }
    text_free(&text);
    text_free(&name);
}

static void write_project(Fight *fight, const Model *model) {
    Text eager = {0};
    text_add(&eager, "-- These load before the script does.\n");
    for (int i = MODULES; i >= 1; i--) {
        write_module(fight, i, model->modules[i], i <= model->count);
        if (i <= model->count && model->modules[i][EAGER] % 2) text_format(&eager, "require 'm%d'\n", i);
    }
    fight_write(fight, "lua/eager.lua", eager.bytes);
    fight_write(fight, "lua/count.lua", model->count == MODULES ? "return 5" : "return 4");
    const char *giant = "return { giant = require('spar').overlay { name = 'giant' } }";
    write_or_remove(fight, "lua/overlays.lua", model->override % 2 ? giant : NULL);
    const char *tuning =
        "return { { robot = 'plain', field = 'body.speed', value = 9, file = 'lua/plain.lua' } }";
    write_or_remove(fight, "lua/spar/tuning.lua", model->tuning % 2 ? tuning : NULL);
    text_free(&eager);
}

static void edit(Model *model, Random *random) {
    int facet = (int)random_up_to(random, FACETS + 2);
    if (facet == FACETS) model->count = model->count == MODULES ? MODULES - 1 : MODULES;
    if (facet == FACETS + 1) model->override++;
    if (facet == FACETS + 2) model->tuning++;
    if (facet >= FACETS) return;
    int *facets = model->modules[1 + random_up_to(random, MODULES - 1)];
    facets[facet] = (int)random_up_to(random, 8);
}

static bool matches_a_fresh_start(Fight *fight, bool must) {
    Fight *fresh = memory_new(sizeof *fresh);
    string_copy(fresh->folder, sizeof fresh->folder, fight->folder);
    fight_start(fresh, MAIN, 0);
    fight_run(fresh, 1);
    text_clear(&fight->printed);
    bool ran = !fight->live.has_fault && live_step(&fight->live);
    bool matches = ran && text_equal(&fight->printed, &fresh->printed);
    if (must && !ran)
        fail_msg("%s:%d: %s", fight->live.fault.file, fight->live.fault.line, fight->live.fault.message);
    if (must) assert_string_equal(text_string(&fight->printed), text_string(&fresh->printed));
    live_stop(&fresh->live);
    text_free(&fresh->printed);
    memory_free(fresh);
    return matches;
}

static bool holds_for(Fight *fight, int seed, bool must) {
    Random random = random_stream(seed, 0);
    Model model = {.count = MODULES};
    for (int i = 0; i < 60; i++)
        edit(&model, &random);
    write_project(fight, &model);
    if (fight->started) live_stop(&fight->live);
    fight_start(fight, MAIN, 0);
    fight_run(fight, 2);
    for (int round = 0; round < EDITS_EACH; round++) {
        for (uint64_t more = 1 + random_up_to(&random, 2); more > 0; more--)
            edit(&model, &random);
        write_project(fight, &model);
        fight_outwait_grace(fight);
        if (!matches_a_fresh_start(fight, must)) return false;
    }
    return true;
}

// With `old` changed into `new`, if that is given. Returns whether it was there.
static bool copy_file(Fight *fight, const char *from, const char *to, const char *old, const char *new) {
    Text bytes = {0}, changed = {0};
    assert_int_equal(file_read(from, &bytes), 0);
    const char *found = old ? strstr(bytes.bytes, old) : NULL;
    if (found)
        text_format(&changed, "%.*s%s%s", (int)(found - bytes.bytes), bytes.bytes, new, found + strlen(old));
    fight_write(fight, to, found ? changed.bytes : bytes.bytes);
    text_free(&bytes);
    text_free(&changed);
    return found != NULL;
}

static void add_fixed_files(Fight *fight) {
    fight_write(fight, "lua/plain.lua",
                "return require('spar').robot { name = 'plain', base = require 'robots.pedestrian' }");
    copy_file(fight, SPAR_SHIPPED "/tests/lua/support/describe_project.lua", "lua/describe.lua", NULL, NULL);
}

FIGHT_TEST(every_module_and_definition_is_what_a_fresh_start_gives) {
    add_fixed_files(fight);
    for (int seed = 1; seed <= PROJECTS; seed++)
        holds_for(fight, seed, true);
}

static void plant(Fight *fight, const char *old, const char *new) {
    StringList files = {0};
    Text name = {0};
    int planted = 0;
    folder_list(SPAR_SHIPPED "/lua", &files);
    for (int i = 0; i < files.count; i++) {
        text_clear(&name);
        text_format(&name, "planted%s", files.items[i] + strlen(SPAR_SHIPPED));
        planted += copy_file(fight, files.items[i], name.bytes, old, new);
    }
    assert_int_equal(planted, 1);
    strings_free(&files);
    text_free(&name);
}

FIGHT_TEST(planted_faults_are_caught) {
    static const char *const FAULTS[][2] = {
        {"core.substitute(found.successors)", ""},
        {"survey.write(library, writes.between(core.raw_copy(library), pristine))", ""},
        {"modules.require_again(roots)", ""},
        {" or take_over(module, kind, name)", ""},
        {"not is_plain(carried.found.old, written)", "true"},
        {"and have_same_shape(record.given, given, found)", ""},
        {"tuning.names(record) or ", ""},
        {"agent.full_health ~= fulls[index]", "false"},
    };
    Text shipped = {0};
    text_format(&shipped, "%s/planted", fight->folder);
    fight->shipped = shipped.bytes;
    add_fixed_files(fight);
    plant(fight, "local apply = {}", "local apply = {} -- harmless");
    assert_true(holds_for(fight, 1, true));
    for (int i = 0; i < COUNT_OF(FAULTS); i++) {
        plant(fight, FAULTS[i][0], FAULTS[i][1]);
        int seed = 1;
        while (seed <= PROJECTS && holds_for(fight, seed, false))
            seed++;
        if (seed > PROJECTS) fail_msg("nothing missed %s", FAULTS[i][0]);
    }
    text_free(&shipped);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(every_module_and_definition_is_what_a_fresh_start_gives),
        fight_test(planted_faults_are_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
