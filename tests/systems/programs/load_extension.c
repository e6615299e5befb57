// Starts the Godot extension as an engine that has none of the functions that it asks for.
#include <stdio.h>
#include <windows.h>

typedef unsigned char (*Start)(void *(*find)(const char *), void *library, void *initialization);

static int questions;

static void *find(const char *name) {
    questions += name[0] != '\0';
    return NULL;
}

int main(void) {
    Start start = (Start)(void (*)(void))GetProcAddress(LoadLibraryA("spar_godot.dll"), "spar_godot_start");
    void *initialization[4];
    if (!start) return 1;
    const char *answer = start(find, NULL, initialization) ? "started" : "refused";
    printf("%s %s\n", questions > 0 ? "asked" : "silent", answer);
    return 0;
}
