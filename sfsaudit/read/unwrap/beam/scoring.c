/* The scores that are too many to work out in advance, each worked out once a word. */
#include "beam.h"

/* In place of a width. */
#define APART (-1)

static Answer *answer_for(Search *search, int left, int width) {
    for (int at = 0; at < search->answer_count; at++) {
        if (search->answers[at].left == left && search->answers[at].width == width) {
            return &search->answers[at];
        }
    }
    if (search->answer_count < MOST_ANSWERS) { /* else the last is forgotten */
        search->answer_count++;
    }
    Answer *answer = &search->answers[search->answer_count - 1];
    *answer = (Answer){.left = left, .width = width};
    return answer;
}

static void score_typed(Search *search, Answer *answer, int column) {
    const Callbacks *call = &search->callbacks;
    const Traits *traits = search->scorer->traits;
    PyObject *role = search->table.columns[column].role, *word = traits[search->word.at].text;
    PyObject *left = answer->left == NO_WORD ? NULL : traits[answer->left].text, *score;
    if (!left) {
        score = PyObject_CallFunctionObjArgs(call->opens_typed, role, word, NULL);
    } else if (answer->width == APART) {
        score = PyObject_CallFunctionObjArgs(call->follows_typed, role, left, word, NULL);
    } else {
        score = PyObject_CallFunctionObjArgs(call->joins_typed, left, word, NULL);
    }
    answer->scores[column] = score ? PyFloat_AsDouble(score) : NEVER;
    answer->known |= 1u << column;
    search->has_failed = PyErr_Occurred() != NULL;
    Py_XDECREF(score);
}

/* Returns whether the word in hand can be the rest of the word `left`. */
static bool weigh_join(Search *search, int left, int width, Tally *tally) {
    const Word *word = &search->word;
    if (search->scorer->words[left].length + word->length <= width) {
        return false; /* together they fit a line, so nothing was cut */
    }
    PyObject *own =
        PyObject_CallFunction(search->callbacks.join_features, "iii", left, word->at, width);
    bool is_possible = own && own != Py_None;
    tally->has_failed = !own;
    if (is_possible) {
        join_features(search->scorer, left, word->at, own, tally);
    }
    Py_XDECREF(own);
    return is_possible;
}

/* One answer serves all the columns that are not typed. */
static void score_untyped(Search *search, Answer *answer) {
    Tally tally = {.weigher = search->scorer->of_pairs};
    double bonus = search->word.apart_bonus;
    if (answer->width == APART) {
        pair_features(search->scorer, answer->left, search->word.at, &tally);
    } else {
        bool is_possible = weigh_join(search, answer->left, answer->width, &tally);
        bonus = is_possible ? search->word.glued_bonus : NEVER;
    }
    search->has_failed = tally.has_failed;
    for (int at = 0; at < search->table.count; at++) {
        if (!search->table.columns[at].is_typed) {
            answer->scores[at] = tally.sums[at] + bonus;
            answer->known |= 1u << at;
        }
    }
}

static double ask(Search *search, int column, int left, int width) {
    Answer *answer = answer_for(search, left, width);
    if (!(answer->known & 1u << column) && !search->has_failed) {
        if (search->table.columns[column].is_typed) {
            score_typed(search, answer, column);
        } else {
            score_untyped(search, answer);
        }
    }
    return answer->scores[column];
}

double opens(Search *search, int column) {
    bool is_typed = search->table.columns[column].is_typed;
    double penalty = is_typed ? ask(search, column, NO_WORD, APART) : 0;
    return penalty ? penalty : search->word.opens[column] + search->word.holds[column];
}

double follows(Search *search, int column, int left) {
    double score = ask(search, column, left, APART);
    return search->table.columns[column].is_typed ? score : score + search->word.holds[column];
}

double joins(Search *search, int column, int left, int width) {
    bool is_typed = search->table.columns[column].is_typed;
    return is_typed && !width ? NEVER : ask(search, column, left, width);
}
