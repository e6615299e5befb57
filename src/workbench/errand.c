#include "workbench/errand.h"

#include <string.h>

// Of what it prints, the beginning and the end are kept.
enum { SAID_BYTES_MOST = 1 << 17 };

const char *const ERRAND_STATE_NAMES[] = {"unsent", "running", "done", "failed", "stopped"};

// Both ends are the same program, so numbers go as they are.
void message_add(Text *messages, MessageKind kind, const void *bytes, size_t length) {
    text_add_bytes(messages, (const int[]){(int)kind, (int)length}, 2 * sizeof(int));
    text_add_bytes(messages, bytes, length);
    text_add_bytes(messages, "", 1);
}

void message_add_string(Text *messages, MessageKind kind, const char *string) {
    message_add(messages, kind, string, strlen(string));
}

bool message_read(const Text *messages, int *at, Message *message) {
    int head[2], start = *at + (int)sizeof head;
    if (start > messages->length) return false;
    memcpy(head, messages->bytes + *at, sizeof head);
    if (head[1] < 0 || head[1] >= messages->length - start) return false;
    *message = (Message){(MessageKind)head[0], {messages->bytes + start, head[1], 0}};
    *at = start + head[1] + 1;
    return true;
}

static void end_as(Errand *errand, ErrandState state) {
    child_stop(errand->child);
    errand->child = NULL;
    errand->state = state;
    errand->news++;
    text_free(&errand->inbox);
    errand->read = 0;
}

void errand_send(Errand *errand, const char *program, const Text *brief) {
    end_as(errand, ERRAND_RUNNING);
    text_clear(&errand->said);
    errand->headway = (Headway){0};
    errand->status = -1;
    errand->child = child_start((const char *[]){program, ERRAND_COMMAND, NULL}, brief);
    if (errand->child) return;
    text_format(&errand->said, "spar could not start %s for this work\n", program);
    errand->state = ERRAND_FAILED;
}

static void shorten(Text *said) {
    if (said->length <= SAID_BYTES_MOST) return;
    Text kept = {0};
    text_add_bytes(&kept, said->bytes, SAID_BYTES_MOST / 4);
    text_add(&kept, "\n(some output is left out here)\n");
    text_add_bytes(&kept, said->bytes + said->length - SAID_BYTES_MOST / 2, SAID_BYTES_MOST / 2);
    text_free(said);
    *said = kept;
}

void errand_poll(Errand *errand, void (*take)(void *context, const Message *message), void *context) {
    if (!errand->child) return;
    int said = errand->said.length;
    bool goes_on = child_read(errand->child, &errand->inbox, &errand->said);
    errand->news += errand->said.length != said;
    shorten(&errand->said);
    for (Message message; message_read(&errand->inbox, &errand->read, &message); errand->news++) {
        if (message.kind == MESSAGE_PROGRESS)
            memcpy(&errand->headway, message.body.bytes, sizeof errand->headway);
        else if (message.kind == MESSAGE_STATUS)
            memcpy(&errand->status, message.body.bytes, sizeof errand->status);
        else if (take)
            take(context, &message);
    }
    if (errand->read == errand->inbox.length) {
        text_clear(&errand->inbox);
        errand->read = 0;
    }
    if (goes_on) return;
    if (errand->status < 0) text_add(&errand->said, "spar: the process crashed or was killed\n");
    end_as(errand, errand->status == 0 ? ERRAND_DONE : ERRAND_FAILED);
}

void errand_stop(Errand *errand) {
    if (errand->child) end_as(errand, ERRAND_STOPPED);
}

void errand_free(Errand *errand) {
    errand_stop(errand);
    text_free(&errand->said);
}
