#include "library/recordings.h"

void recordings_add_step(SparWorld *world) {
    if (!world->recorder) return;
    frame_capture(&world->frame, world->match);
    recorder_add(world->recorder, world->match, &world->frame);
    if (!recorder_keep_up(world->recorder, &world->fault)) recordings_end(world);
}

void recordings_flush(SparWorld *world) {
    if (world->recorder) recorder_flush(world->recorder);
}

void recordings_end(SparWorld *world) {
    Fault fault;
    bool written = recorder_close(world->recorder, &fault);
    world->recorder = NULL;
    if (written) return;
    Text warning = {0};
    fault_describe(&fault, &warning);
    guest_log(world, warning.bytes);
    text_free(&warning);
}
