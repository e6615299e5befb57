#include "lab/analysis/findings.h"

#include "base/escape.h"

int observations_end_of_actions(const Observations *observations, int first) {
    const Observation *seen = observations->items;
    int end = first;
    while (end < observations->count && seen[end].kind == OBSERVED_ACTION &&
           strcmp(seen[end].robot.text, seen[first].robot.text) == 0)
        end++;
    return end;
}

// Names all of a robot's unused actions at once, and returns the place of its last action.
static int describe_unused(const Observations *observations, int first, Text *out) {
    int end = observations_end_of_actions(observations, first);
    for (int at = first; at < end; at++) {
        if (observations->items[at].count > 0) continue;
        text_add(out, at == first ? " never chose " : ", ");
        escape_plain(out, observations->items[at].subject.text);
    }
    return end - 1;
}

static void describe_trouble(const Observation *seen, const Spread *spread, Text *out) {
    text_format(out, " %s: %lld agent%s %s", OBSERVED_NAMES[seen->kind], (long long)seen->count,
                seen->count == 1 ? "" : "s", TROUBLE_PHRASES[seen->kind]);
    if (!spread) {
        text_format(out, " (#%u from %.2f s)", seen->agent, seconds_from_ticks(seen->tick));
        return;
    }
    text_format(out, ", in %d run%s%s", spread->runs, spread->runs == 1 ? "" : "s",
                *spread->command ? "\n" : "");
    escape_plain(out, spread->command);
}

void findings_describe(const Observations *observations, const Spread *spreads, StringList *sentences) {
    for (int i = 0; i < observations->count; i++) {
        const Observation *seen = &observations->items[i];
        if (!observation_is_finding(seen)) continue;
        Text sentence = {0};
        escape_plain(&sentence, seen->robot.text);
        if (seen->kind == OBSERVED_ACTION)
            i = describe_unused(observations, i, &sentence);
        else
            describe_trouble(seen, spreads ? &spreads[i] : NULL, &sentence);
        LIST_PUSH(*sentences, sentence.bytes);
    }
}

void findings_print(const Observations *observations, const Spread *spreads, Text *out) {
    StringList sentences = {0};
    findings_describe(observations, spreads, &sentences);
    text_format(out, "behaviour check%s\n", sentences.count == 0 ? ": nothing found" : "");
    for (int i = 0; i < sentences.count; i++) {
        const char *sentence = sentences.items[i], *command = strchr(sentence, '\n');
        text_format(out, "  %.*s\n", (int)strcspn(sentence, "\n"), sentence);
        if (command) text_format(out, "    as in: %s\n", command + 1);
    }
    strings_free(&sentences);
}

static void actions_json(const Observations *observations, Text *out) {
    text_add(out, "{");
    for (int i = 0, robots = 0; i < observations->count; i++) {
        if (observations->items[i].kind != OBSERVED_ACTION) continue;
        text_add(out, robots++ > 0 ? "," : "");
        escape_json(out, observations->items[i].robot.text);
        for (int first = i, end = observations_end_of_actions(observations, i);; i++) {
            text_add(out, i == first ? ":{" : ",");
            escape_json(out, observations->items[i].subject.text);
            text_format(out, ":%lld", (long long)observations->items[i].count);
            if (i + 1 == end) break;
        }
        text_add(out, "}");
    }
    text_add(out, "}");
}

static void finding_json(const Observation *seen, const Spread *spread, Text *out) {
    bool unused = seen->kind == OBSERVED_ACTION;
    text_format(out, "{\"kind\":\"%s\",\"robot\":", unused ? "never_chosen" : OBSERVED_NAMES[seen->kind]);
    escape_json(out, seen->robot.text);
    if (unused) {
        text_add(out, ",\"action\":");
        escape_json(out, seen->subject.text);
    } else if (spread) {
        text_format(out, ",\"agents\":%lld,\"runs\":%d,\"command\":", (long long)seen->count, spread->runs);
        escape_json(out, spread->command);
    } else {
        text_format(out, ",\"agents\":%lld,\"agent\":%u,\"tick\":%lld", (long long)seen->count, seen->agent,
                    (long long)seen->tick);
    }
    text_add(out, "}");
}

void findings_json(const Observations *observations, const Spread *spreads, Text *out) {
    text_add(out, "{\"actions\":");
    actions_json(observations, out);
    text_add(out, ",\"findings\":[");
    for (int i = 0, written = 0; i < observations->count; i++) {
        if (!observation_is_finding(&observations->items[i])) continue;
        text_add(out, written++ > 0 ? "," : "");
        finding_json(&observations->items[i], spreads ? &spreads[i] : NULL, out);
    }
    text_add(out, "]}");
}
