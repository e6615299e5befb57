#include "view/panels/lab.h"

// -1 if there is none of that name.
static int find_commission(const char *name) {
    for (int kind = 0; kind < COMMISSION_KINDS; kind++)
        if (strcmp(COMMISSION_NAMES[kind], name) == 0) return kind;
    return -1;
}

uint64_t lab_work_news(LabWork *work, Live *live, const char *subject) {
    int kind = find_commission(subject);
    if (kind >= 0) return commission_news(&work->commissions[kind], live);
    if (!work->are_odds_asked) odds_follow(&work->odds, live);
    work->are_odds_asked = true;
    return (uint64_t)work->odds.news;
}

void lab_work_describe(const LabWork *work, const Live *live, const char *subject, Data *answer) {
    int kind = find_commission(subject);
    data_open(answer, "answer", DATA_RECORD);
    if (kind >= 0)
        commission_describe(&work->commissions[kind], live, answer);
    else
        odds_describe(&work->odds, answer);
    data_close(answer);
}

void lab_work_obey(LabWork *work, Live *live, const char *order, const double numbers[2]) {
    char *verb = memory_copy_string(order), *rest = verb;
    const char *words[2];
    for (int i = 0; i < COUNT_OF(words); i++) {
        rest += strcspn(rest, "\t");
        if (*rest) *rest++ = '\0';
        words[i] = rest;
    }
    int started = find_commission(verb), stopped = strcmp(verb, "stop") == 0 ? find_commission(words[0]) : -1;
    if (started >= 0)
        commission_start(&work->commissions[started], started, live, words[0], words[1]);
    else if (stopped >= 0)
        errand_stop(&work->commissions[stopped].errand);
    else if (strcmp(verb, "watch") == 0)
        odds_open_fight(&work->odds, live, (int64_t)numbers[0], (Tick)numbers[1], words[0]);
    else if (strcmp(verb, "hold") == 0)
        odds_hold(&work->odds, numbers[0] > 0);
    else if (strcmp(verb, "stand_in") == 0)
        odds_choose_stand_in(&work->odds, words[0]);
    else if (strcmp(verb, "take_back") == 0)
        odds_take_back_hero(&work->odds, live);
    memory_free(verb);
}

void lab_work_poll(LabWork *work, Live *live) {
    if (!work->are_odds_asked) odds_rest(&work->odds);
    work->are_odds_asked = false;
    for (int kind = 0; kind < COMMISSION_KINDS; kind++)
        commission_poll(&work->commissions[kind], kind, live);
}

void lab_work_free(LabWork *work) {
    odds_free(&work->odds);
    for (int kind = 0; kind < COMMISSION_KINDS; kind++)
        commission_free(&work->commissions[kind]);
}
