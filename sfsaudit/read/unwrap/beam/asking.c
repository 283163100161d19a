/* Asks Python for the scores that are too many to work out in advance, each once a word. */
#include "beam.h"

/* In place of a left word, and of a width. */
#define NO_WORD (-1)
#define APART (-1)

bool read_scores(PyObject *list, int count, double *scores) {
    if (!PyList_Check(list) || PyList_Size(list) != count) {
        PyErr_Format(PyExc_TypeError, "expected a list of %d scores", count);
        return false;
    }
    for (int at = 0; at < count; at++) {
        PyObject *score = PyList_GetItem(list, at);
        if (!score || ((scores[at] = PyFloat_AsDouble(score)) == -1 && PyErr_Occurred())) {
            return false;
        }
    }
    return true;
}

static Answer *answer_for(Scorer *scorer, int left, int width) {
    for (int at = 0; at < scorer->count; at++) {
        if (scorer->answers[at].left == left && scorer->answers[at].width == width) {
            return &scorer->answers[at];
        }
    }
    if (scorer->count < MOST_ANSWERS) { /* else the last is forgotten, and asked for again */
        scorer->count++;
    }
    Answer *answer = &scorer->answers[scorer->count - 1];
    *answer = (Answer){.left = left, .width = width};
    return answer;
}

static void ask_typed(Search *search, Answer *answer, int column) {
    const Scorer *scorer = &search->scorer;
    int left = answer->left, word = search->word.at;
    PyObject *score;
    if (left == NO_WORD) {
        score = PyObject_CallFunction(scorer->opens_typed, "ii", column, word);
    } else if (answer->width == APART) {
        score = PyObject_CallFunction(scorer->follows_typed, "iii", column, left, word);
    } else {
        score = PyObject_CallFunction(scorer->joins_typed, "ii", left, word);
    }
    answer->scores[column] = score ? PyFloat_AsDouble(score) : NEVER;
    answer->known |= 1u << column;
    search->has_failed = PyErr_Occurred() != NULL;
    Py_XDECREF(score);
}

/* One answer serves all the columns that are not typed. */
static void ask_untyped(Search *search, Answer *answer) {
    const Scorer *scorer = &search->scorer;
    int left = answer->left, word = search->word.at;
    PyObject *list = answer->width == APART
                         ? PyObject_CallFunction(scorer->follows, "ii", left, word)
                         : PyObject_CallFunction(scorer->joins, "iii", left, word, answer->width);
    double scores[MOST_COLUMNS];
    search->has_failed = !list || !read_scores(list, search->table.count, scores);
    Py_XDECREF(list);
    for (int at = 0; at < search->table.count && !search->has_failed; at++) {
        if (!search->table.columns[at].is_typed) {
            answer->scores[at] = scores[at];
            answer->known |= 1u << at;
        }
    }
}

static double ask(Search *search, int column, int left, int width) {
    Answer *answer = answer_for(&search->scorer, left, width);
    if (!(answer->known & 1u << column) && !search->has_failed) {
        if (search->table.columns[column].is_typed) {
            ask_typed(search, answer, column);
        } else {
            ask_untyped(search, answer);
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
