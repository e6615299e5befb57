// What the lab does for the window's panels: the odds, and the commands that they start.
#pragma once

#include "workbench/commission.h"
#include "workbench/odds.h"

// All zeros has done nothing.
typedef struct {
    Odds odds;
    bool are_odds_asked; // in this picture
    Commission commissions[COMMISSION_KINDS];
} LabWork;

// `subject` is "odds", or a commission's name. This differs whenever its description does, and asking for
// the odds is what keeps them going.
uint64_t lab_work_news(LabWork *work, Live *live, const char *subject);
void lab_work_describe(const LabWork *work, const Live *live, const char *subject, Data *answer);
// A verb, and then its words, with a tab before each:
//   a commission's name, ROBOT, HERO     starts it
//   stop, a commission's name
//   watch, how the fight ends            its numbers are the seed, and its last tick
//   hold                                 its number is 1 or 0
//   stand_in, PLAYER
//   take_back
void lab_work_obey(LabWork *work, Live *live, const char *order, const double numbers[2]);
// After each picture.
void lab_work_poll(LabWork *work, Live *live);
void lab_work_free(LabWork *work);
