// The input is a save, or else a byte that tells a world from an agent and then the data of one, since a
// fuzzer could never get the checksum right. What is refused must change nothing, and what loads is played
// and saved.
#include "match/save.h"
#include "fuzz.h"
#include "library/spar.h"

enum { TICKS_PLAYED = 30 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    Text bytes = text_of(data, size);
    Value rest = {.kind = VALUE_TEXT, .text = (const char *)data + 1, .length = size - 1};
    if (data[0] != 's') save_write(&(Save){.is_of_agent = data[0] == 'a', .seed = 1, .data = rest}, &bytes);
    SparWorld *world = spar_open(&(SparOptions){.scenario = "outpost", .megabytes = 64}, NULL);
    uint64_t hash = spar_hash(world);
    if (spar_deserialize(world, bytes.bytes, (size_t)bytes.length, NULL)) {
        for (int tick = 0; tick < TICKS_PLAYED; tick++)
            spar_step(world, NULL);
        spar_get_events(world, NULL);
        spar_get_attacks(world, NULL);
        spar_serialize(world, (SparAgent){0}, NULL);
    } else {
        require(*spar_last_error(world)->message && (data[0] == 'a' || spar_hash(world) == hash));
    }
    spar_close(world);
    text_free(&bytes);
    return 0;
}
