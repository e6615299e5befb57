// Goes on from a save of the outpost, saves and loads it again on the way, and prints the hash: resume FILE
#include <spar.h>
#include <stdio.h>

int main(int argc, char **argv) {
    static char stored[1 << 16];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) return 2;
    size_t size = fread(stored, 1, sizeof stored, file);
    fclose(file);
    SparWorld *world = spar_open(&(SparOptions){.scenario = "outpost", .time_limit = 600}, NULL);
    const void *bytes = stored;
    for (int round = 0; round < 3; round++) {
        if (!spar_deserialize(world, bytes, size, NULL))
            return fputs(spar_last_error(world)->message, stderr) >= 0;
        for (int tick = 0; tick < 200; tick++)
            spar_step(world, NULL);
        bytes = spar_serialize(world, (SparAgent){0}, &size);
    }
    printf("%lld %016llx\n", (long long)spar_tick(world), (unsigned long long)spar_hash(world));
    spar_close(world);
    return 0;
}
