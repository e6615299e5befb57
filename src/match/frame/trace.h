// A light record of each tick, for the timeline, the ghosts, and the reasons behind decisions.
#pragma once

#include "base/lookup.h"
#include "match/frame/frame.h"

enum { TRACE_MEGABYTES = 64 }; // beyond this the oldest ticks are forgotten
enum { TRACE_AGENTS = 1000 };  // a tick with more keeps only reasons

typedef enum { MARK_STRUCK = 1, MARK_WAS_HIT = 2, MARK_AVOIDED = 4, MARK_COMMITTED = 8 } SampleMark;

typedef struct {
    uint32_t id;
    float x, y, radius;
    int16_t robot, team, action, state; // -1 for none
    int8_t heading_x, heading_y;        // in hundredths
    uint8_t phase, marks;
    uint8_t health; // in hundredths of the whole
} Sample;

// How things stood before a tick, and the notes of the tick that led there.
typedef struct {
    LIST(Sample) samples; // in id order
    Notes notes;
} Moment;

// All zeros is empty.
typedef struct {
    LIST(Moment) moments;
    Tick first;
    size_t size;
    LIST(FrameRobot) robots; // as the latest frame had them
    LIST(Name) actions;
    Words states;
} Trace;

// One past its last tick.
static inline Tick trace_end(const Trace *trace) {
    return trace->first + trace->moments.count;
}

// A frame that is not the next in line is passed over, unless the trace is empty.
void trace_add(Trace *trace, const Frame *frame, const Notes *notes);
// Takes in the ticks that lead up to its first, and forgets its last ones if it must. `earlier` was begun
// with its `states`, and is used up. Returns false, and adds nothing, if they do not meet.
bool trace_put_before(Trace *trace, Trace *earlier);
// NULL outside it.
const Moment *trace_at(const Trace *trace, Tick tick);
const Sample *moment_find(const Moment *moment, uint32_t id);
// Ends it with `tick`. What came later replaces the contents of `rest`, without the names of
// states, or if that is NULL is forgotten.
void trace_cut(Trace *trace, Tick tick, Trace *rest);
void trace_free(Trace *trace);
