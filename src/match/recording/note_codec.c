#include "match/recording/note_codec.h"

void codec_put_notes(const Notes *notes, Text *reel, Text *others) {
    int decisions = 0;
    for (int i = 0; i < notes->all.count; i++)
        decisions += notes->all.items[i].kind == NOTE_DECISION;
    wire_put_count(reel, (uint64_t)decisions);
    wire_put_count(others, (uint64_t)(notes->all.count - decisions));
    for (int i = 0; i < notes->all.count; i++) {
        const Note *note = &notes->all.items[i];
        Text *out = note->kind == NOTE_DECISION ? reel : others;
        if (note->kind != NOTE_DECISION) wire_put_count(out, note->kind);
        wire_put_count(out, note->agent);
        wire_put_string(out, notes_json(notes, i));
    }
}

static void read_notes(Wire *wire, bool have_kinds, Notes *notes) {
    for (int left = wire_count_to(wire, (int)wire_left(wire)); left > 0 && !wire->failed; left--) {
        uint64_t kind = have_kinds ? wire_count(wire) : NOTE_DECISION;
        uint32_t agent = (uint32_t)wire_count(wire);
        Wire json = wire_bytes(wire);
        if (kind < NOTE_KINDS)
            notes_add(notes, (NoteKind)kind, agent, (const char *)json.at, wire_left(&json));
    }
}

void codec_read_notes(Wire *reel, Wire *others, Notes *notes) {
    notes_clear(notes);
    read_notes(reel, false, notes);
    read_notes(others, true, notes);
}
