#include "match/frame/trace.h"

static const size_t BUDGET = (size_t)TRACE_MEGABYTES << 20U;

static size_t size_of(const Moment *moment) {
    return sizeof *moment + (size_t)moment->samples.capacity * sizeof(Sample) +
           (size_t)moment->notes.all.capacity * sizeof(Note) + (size_t)moment->notes.text.capacity;
}

static void release(Trace *trace, Moment *moment) {
    trace->size -= size_of(moment);
    LIST_FREE(moment->samples);
    notes_free(&moment->notes);
}

static int16_t small_index(int index) {
    return (int16_t)(index <= INT16_MAX ? index : -1);
}

static int16_t number_of_state(Words *states, const char *state) {
    if (!*state) return -1;
    return small_index(states->list.count < INT16_MAX ? words_add(states, state) : words_find(states, state));
}

static Sample sample_of(const Pose *pose, Words *states) {
    return (Sample){.id = pose->id,
                    .x = (float)pose->at.x,
                    .y = (float)pose->at.y,
                    .radius = (float)pose->radius,
                    .robot = small_index(pose->robot),
                    .team = small_index(pose->team),
                    .action = small_index(pose->action),
                    .state = number_of_state(states, pose->state),
                    .heading_x = (int8_t)(clamp(pose->heading.x, -1, 1) * 100),
                    .heading_y = (int8_t)(clamp(pose->heading.y, -1, 1) * 100),
                    .phase = (uint8_t)pose->phase,
                    .marks = pose->committed ? MARK_COMMITTED : 0,
                    .health =
                        (uint8_t)ceil(clamp(pose->health / greater(pose->full_health, 1e-9), 0, 1) * 100)};
}

static void mark(const Moment *moment, uint32_t id, SampleMark mark) {
    Sample *sample = (Sample *)moment_find(moment, id);
    if (sample) sample->marks |= (uint8_t)mark;
}

static void mark_events(const Moment *moment, const Frame *frame) {
    for (int i = frame->events.count - 1; i >= 0 && frame->events.items[i].tick == frame->tick - 1; i--) {
        const JournalEntry *event = &frame->events.items[i];
        if (event->kind == EVENT_HIT) {
            mark(moment, event->agent.id, MARK_STRUCK);
            mark(moment, event->other.id, MARK_WAS_HIT);
        }
        if (event->kind == EVENT_DODGE || event->kind == EVENT_BLOCK || event->kind == EVENT_PARRY)
            mark(moment, event->agent.id, MARK_AVOIDED);
    }
}

// With no room to spare, since there is one for every tick.
static void *exact_copy(const void *bytes, size_t size) {
    return size > 0 ? memcpy(memory_new(size), bytes, size) : NULL;
}

static Moment moment_of(const Frame *frame, const Notes *notes, Words *states) {
    int count = frame->poses.count <= TRACE_AGENTS ? frame->poses.count : 0;
    int given = notes->all.count, length = notes->text.length;
    Moment moment = {.samples = {count > 0 ? memory_new((size_t)count * sizeof(Sample)) : NULL, count, count},
                     .notes = {{exact_copy(notes->all.items, (size_t)given * sizeof(Note)), given, given},
                               {exact_copy(notes->text.bytes, (size_t)length), length, length}}};
    for (int i = 0; i < count; i++)
        moment.samples.items[i] = sample_of(&frame->poses.items[i], states);
    mark_events(&moment, frame);
    return moment;
}

// An eighth at a time, so that it seldom has to move the rest.
static void forget_oldest(Trace *trace) {
    int gone = 0;
    while (trace->size > BUDGET - BUDGET / 8 && gone < trace->moments.count - 1)
        release(trace, &trace->moments.items[gone++]);
    trace->moments.count -= gone;
    trace->first += gone;
    memmove(trace->moments.items, trace->moments.items + gone, (size_t)trace->moments.count * sizeof(Moment));
}

void trace_add(Trace *trace, const Frame *frame, const Notes *notes) {
    if (trace->moments.count == 0) trace->first = frame->tick;
    if (frame->tick != trace_end(trace)) return;
    LIST_PUSH(trace->moments, moment_of(frame, notes, &trace->states));
    trace->size += size_of(&LIST_LAST(trace->moments));
    LIST_COPY(trace->robots, frame->robots);
    LIST_COPY(trace->actions, frame->actions);
    if (trace->size > BUDGET) forget_oldest(trace);
}

bool trace_put_before(Trace *trace, Trace *earlier) {
    int added = trace_end(earlier) == trace->first ? earlier->moments.count : 0, count = trace->moments.count;
    trace->states = earlier->states;
    earlier->states = (Words){0};
    if (added > 0) {
        LIST_RESIZE(trace->moments, count + added);
        memmove(trace->moments.items + added, trace->moments.items, (size_t)count * sizeof(Moment));
        memcpy(trace->moments.items, earlier->moments.items, (size_t)added * sizeof(Moment));
        trace->first -= added;
        trace->size += earlier->size;
        earlier->moments.count = 0;
    }
    while (trace->size > BUDGET && trace->moments.count > added)
        release(trace, &trace->moments.items[--trace->moments.count]);
    trace_free(earlier);
    return added > 0;
}

const Moment *trace_at(const Trace *trace, Tick tick) {
    return tick >= trace->first && tick < trace_end(trace) ? &trace->moments.items[tick - trace->first]
                                                           : NULL;
}

static int compare_id(const void *id, const void *sample) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const Sample *)sample)->id;
    return (wanted > found) - (wanted < found);
}

const Sample *moment_find(const Moment *moment, uint32_t id) {
    if (!moment || !moment->samples.items) return NULL;
    return bsearch(&id, moment->samples.items, (size_t)moment->samples.count, sizeof(Sample), compare_id);
}

void trace_cut(Trace *trace, Tick tick, Trace *rest) {
    int kept = (int)clamp((double)(tick + 1 - trace->first), 0, trace->moments.count);
    Trace later = {.first = trace->first + kept};
    for (int i = kept; i < trace->moments.count; i++) {
        LIST_PUSH(later.moments, trace->moments.items[i]);
        later.size += size_of(&trace->moments.items[i]);
    }
    LIST_COPY(later.robots, trace->robots);
    LIST_COPY(later.actions, trace->actions);
    trace->moments.count = kept;
    trace->size -= later.size;
    trace_free(rest ? rest : &later);
    if (rest) *rest = later;
}

void trace_free(Trace *trace) {
    for (int i = 0; i < trace->moments.count; i++)
        release(trace, &trace->moments.items[i]);
    LIST_FREE(trace->moments);
    LIST_FREE(trace->robots);
    LIST_FREE(trace->actions);
    words_free(&trace->states);
}
