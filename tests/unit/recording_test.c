#include "fight.h"

#include "match/recording/replay.h"

enum { TICKS = 150 };

static void assert_same_pose(const Pose *read, const Pose *pose) {
    assert_int_equal(read->id, pose->id);
    assert_near(vec_distance(read->at, pose->at) + vec_distance(read->heading, pose->heading), 0, 2e-4);
    assert_near(read->health + read->head_yaw + read->level, pose->health + pose->head_yaw + pose->level,
                2e-4);
    assert_true(read->phase == pose->phase && read->action == pose->action && read->target == pose->target);
    assert_true(read->committed == pose->committed && read->infected == pose->infected);
    assert_string_equal(read->state, pose->state);
}

static void assert_same_frame(const Frame *read, const Frame *frame) {
    assert_int_equal(read->tick, frame->tick);
    assert_int_equal(read->poses.count, frame->poses.count);
    for (int i = 0; i < frame->poses.count; i++)
        assert_same_pose(&read->poses.items[i], &frame->poses.items[i]);
    assert_int_equal(read->events.count, frame->events.count);
    for (int i = 0; i < frame->events.count; i++)
        assert_true(read->events.items[i].kind == frame->events.items[i].kind &&
                    read->events.items[i].tick == frame->events.items[i].tick &&
                    read->events.items[i].agent.id == frame->events.items[i].agent.id);
    assert_int_equal(read->drawings.count, frame->drawings.count);
    for (int i = 0; i < frame->drawings.count; i++)
        assert_string_equal(read->drawings.items[i].text, frame->drawings.items[i].text);
    assert_true(read->shapes.count == frame->shapes.count && read->limbs.count == frame->limbs.count);
    assert_memory_equal(read->census.infections, frame->census.infections, sizeof frame->census.infections);
    assert_int_equal(read->map == NULL, frame->map == NULL);
    if (frame->map && read->map)
        assert_memory_equal(read->map->cells, frame->map->cells,
                            (size_t)(frame->map->width * frame->map->height));
}

static Replay record_for(Fight *fight, const char *scenario, int ticks) {
    static char path[PATH_SIZE + 16];
    Text main_file = {0};
    snprintf(path, sizeof path, "%s/fight.spar", fight->folder);
    text_format(&main_file, "return require('spar').scenario { name = 'copy', base = require %s }", scenario);
    fight->record_path = path;
    fight_start(fight, main_file.bytes, 0);
    text_free(&main_file);
    fight_run(fight, ticks);
    Fault fault;
    assert_true(recorder_close(fight->live.recorder, &fault));
    fight->live.recorder = NULL;
    return (Replay){.recording = recording_open(path, &fault)};
}

static Replay record(Fight *fight, const char *scenario) {
    return record_for(fight, scenario, TICKS);
}

static uint64_t hash_notes(const Trace *trace, Tick tick, int kind) {
    const Notes *notes = &trace_at(trace, tick)->notes;
    uint64_t hash = 0;
    for (int i = 0; i < notes->all.count; i++)
        if ((int)notes->all.items[i].kind == kind)
            hash = hash_string(hash_int(hash, notes->all.items[i].agent), notes_json(notes, i));
    return hash;
}

FIGHT_TEST(a_recording_shows_each_tick_as_the_window_did_in_any_order) {
    static const char *const SCENARIOS[] = {"'scenarios.demo'", "'scenarios.boxing'", "'scenarios.circle'",
                                            "'scenarios.park', params = { shot_at = 0.5, people = 80 }"};
    Frame *frame = memory_new(sizeof *frame);
    for (int i = 0; i < COUNT_OF(SCENARIOS); i++) {
        if (fight->started) live_stop(&fight->live);
        Replay replay = record(fight, SCENARIOS[i]);
        Fault fault;
        for (int step = 0; step <= TICKS; step += 3) {
            Tick tick = step * 47 % (TICKS + 1);
            assert_true(replay_seek(&replay, tick, &fault));
            live_seek(&fight->live, tick);
            frame_capture(frame, fight->live.match);
            assert_same_frame(&replay.recording->frame, frame);
            for (int kind = 0; kind < NOTE_KINDS; kind++)
                assert_true(hash_notes(&replay.trace, tick, kind) ==
                            hash_notes(&fight->live.trace, tick, kind));
        }
        replay_close(&replay);
    }
    frame_free(frame);
    free(frame);
}

FIGHT_TEST(a_seek_reads_only_the_last_moments_and_the_rest_is_filled_in_on_both_sides) {
    enum { LONG = 30 * TICKS_PER_SECOND, STRIDE = 70 };
    Replay replay = record_for(fight, "'scenarios.demo'", LONG);
    Fault fault;
    for (Tick tick = LONG * 2 / 3; tick > LONG / 3; tick -= STRIDE) {
        int known = replay.trace.moments.count;
        assert_true(replay_seek(&replay, tick, &fault) && trace_at(&replay.trace, tick));
        assert_in_range(replay.trace.moments.count - known, 0, 4 * TICKS_PER_SECOND);
    }
    while (replay_fill(&replay))
        assert_int_equal(replay.recording->frame.tick, replay.step);
    const Trace *read = &replay.trace, *live = &fight->live.trace;
    for (Tick tick = 1; tick <= LONG; tick++) {
        assert_true(hash_notes(read, tick, NOTE_DECISION) == hash_notes(live, tick, NOTE_DECISION));
        const Sample *sample = trace_at(read, tick)->samples.items,
                     *seen = trace_at(live, tick)->samples.items;
        assert_true(sample->id == seen->id && sample->action == seen->action &&
                    (sample->state < 0) == (seen->state < 0));
        if (seen->state >= 0)
            assert_string_equal(word_at(&read->states, sample->state), word_at(&live->states, seen->state));
    }
    replay_close(&replay);
}

static uint32_t steps_in(char *bytes, size_t length) {
    Fault fault;
    Recording *recording = recording_open_file(fmemopen(bytes, length, "rb"), "cut", &fault);
    uint32_t steps = recording ? recording->steps : 0;
    if (recording) assert_true(!recording->finished && recording_read(recording, steps - 1, &fault));
    recording_close(recording);
    return steps;
}

FIGHT_TEST(a_file_that_is_cut_or_spoilt_anywhere_keeps_every_whole_second_before_that) {
    Replay replay = record(fight, "'scenarios.demo'");
    Text bytes = {0};
    assert_int_equal(file_read(fight->record_path, &bytes), 0);
    for (int length = 1; length < bytes.length; length += 499) {
        uint32_t whole = 0;
        for (const Chunk *reel = replay.recording->reels.items;
             whole <= TICKS && reel->offset + reel->packed_size <= length; reel++)
            whole = reel->first + reel->count;
        assert_int_equal(steps_in(bytes.bytes, (size_t)length), whole);
        bytes.bytes[length] ^= 0x10;
        assert_int_equal(steps_in(bytes.bytes, (size_t)bytes.length), whole);
        bytes.bytes[length] ^= 0x10;
    }
    text_free(&bytes);
    replay_close(&replay);
}

static void put_column(Text *out, const char *name, bool is_text) {
    wire_put_string(out, name);
    wire_put_count(out, is_text);
}

// Written from docs/reference/formats/recordings.md: a table and a column that this version does not know,
// and many that are missing.
static void columns_are_matched_by_name(void **state) {
    (void)state;
    Text columns = {0};
    wire_put_string(&columns, "weather");
    wire_put_count(&columns, 1);
    put_column(&columns, "sky", true);
    wire_put_string(&columns, "shots");
    wire_put_count(&columns, 2);
    put_column(&columns, "spin", false);
    put_column(&columns, "at.y", false);
    wire_put_string(&columns, "frame");
    wire_put_count(&columns, 1);
    put_column(&columns, "winner", false);
    static const uint8_t FRAME[] = {0, 1,    1,    1, 2, 'o', 'k', 0, 0, 2, 2, 3,
                                    9, 0x9f, 0x9c, 1, 0, 0,   1,   1, 1, 1, 0};
    Layout *layout = memory_new(sizeof *layout);
    Frame *frame = memory_new(sizeof *frame);
    Wire described = wire_over(&columns), wire = {FRAME, FRAME + sizeof FRAME, false};
    assert_true(codec_read_layout(&described, layout) && codec_read_frame(&wire, layout, frame));
    assert_true(wire_left(&wire) == 0 && frame->shots.count == 2 && frame->winner == NO_TEAM);
    assert_near(frame->shots.items[1].at.y, -1, 0);
    frame_free(frame);
    free(frame);
    free(layout);
    text_free(&columns);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fight_test(a_recording_shows_each_tick_as_the_window_did_in_any_order),
        fight_test(a_seek_reads_only_the_last_moments_and_the_rest_is_filled_in_on_both_sides),
        fight_test(a_file_that_is_cut_or_spoilt_anywhere_keeps_every_whole_second_before_that),
        cmocka_unit_test(columns_are_matched_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
