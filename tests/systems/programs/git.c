// Stands in for git under wine. It notes its arguments, and answers with the file that is named after its
// command.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>

int main(int argc, char **argv) {
    FILE *asked = fopen("asked", "ab"), *answer = argc > 3 ? fopen(argv[3], "rb") : NULL;
    for (int i = 1; i < argc; i++)
        fprintf(asked, "%s%c", argv[i], i + 1 < argc ? '|' : '\n');
    _setmode(_fileno(stdout), _O_BINARY);
    for (int byte = 0; answer && (byte = getc(answer)) != EOF;)
        putchar(byte);
    return !answer;
}
