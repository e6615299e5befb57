#include "library/recordings.h"

bool recordings_begin(SparWorld *world) {
    if (world->record.length == 0) return true;
    Text path = {0};
    recorder_name_file(world->record.bytes, ++world->recordings == 1, &path);
    world->recorder = recorder_open(path.bytes, world->match, &world->fault);
    world->fault.in_command_line = true;
    Text note = {0};
    if (world->recorder && world->recordings > 1)
        text_format(&note, "the recording goes on in %s", path.bytes);
    guest_log(world, text_string(&note));
    text_free(&note);
    text_free(&path);
    return world->recorder != NULL;
}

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
    if (!written) guest_warn(world, &fault);
}
