/* Where each word stands in its row, and where else the table has it. */
#include "beam.h"

#define ROW_BITS 60

/* Returns the last word that had this key, and notes `at` in its place. Sets an error on failure. */
static int swap_last(PyObject *last_of, PyObject *key, int at) {
    PyObject *found = PyDict_GetItemWithError(last_of, key), *number = PyLong_FromLong(at);
    int previous = found ? (int)PyLong_AsLong(found) : NO_WORD;
    if (number && !PyErr_Occurred()) {
        PyDict_SetItem(last_of, key, number);
    }
    Py_XDECREF(number);
    return previous;
}

static bool link_repeats(Scorer *scorer) {
    PyObject *by_word = PyDict_New(), *by_beginning = by_word ? PyDict_New() : NULL;
    for (int at = 0; at < scorer->count && !PyErr_Occurred(); at++) {
        Context *own = &scorer->contexts[at];
        *own = (Context){.first = at, .next = NO_WORD, .lead = NO_WORD, .last_in_row = at};
        own->previous = swap_last(by_word, scorer->traits[at].bare, at);
        if (own->previous != NO_WORD) {
            own->first = scorer->contexts[own->previous].first;
            scorer->contexts[own->previous].next = at;
        }
        if (scorer->weighs_places) {
            own->previous_akin = swap_last(by_beginning, scorer->traits[at].beginning, at);
        }
    }
    Py_XDECREF(by_word);
    Py_XDECREF(by_beginning);
    return !PyErr_Occurred();
}

static bool is_sort(const Scorer *scorer, int at, const char *sort) {
    return at < scorer->count && !strcmp(scorer->traits[at].sort, sort);
}

/* Returns the row's lead, or NO_WORD. */
static int mark_row(Scorer *scorer, int number, int start, int end) {
    Context *contexts = scorer->contexts;
    int lead = NO_WORD, codes = 0;
    for (int at = start; at < end; at++) {
        Context *own = &contexts[at];
        if (lead == NO_WORD && is_sort(scorer, at, "name")) {
            lead = at;
            contexts[own->first].leads++;
        }
        contexts[own->first].rows |= (uint64_t)1 << number % ROW_BITS;
        own->row_start = start;
        own->lead = lead;
        own->codes = codes;
        codes += is_sort(scorer, at, "code") || is_sort(scorer, at, "partno");
    }
    for (int at = end - 1; at >= start; at--) {
        int next = contexts[at].next;
        contexts[at].last_in_row = next != NO_WORD && next < end ? contexts[next].last_in_row : at;
    }
    return lead;
}

/* `row_starts` is a tuple of the first word of each row. Returns false with an exception set. */
bool find_contexts(Scorer *scorer, PyObject *row_starts) {
    if (!link_repeats(scorer)) {
        return false;
    }
    Py_ssize_t rows = PyTuple_Size(row_starts), numbered = 0;
    long end = scorer->count;
    for (Py_ssize_t row = rows - 1; row >= 0; row--) {
        long start = PyLong_AsLong(PyTuple_GetItem(row_starts, row));
        if (PyErr_Occurred() || !require(0 <= start && start < end, "rows in their order")) {
            return false;
        }
        int lead = mark_row(scorer, (int)row, (int)start, (int)end);
        numbered += lead != NO_WORD && is_sort(scorer, lead + 1, "partno");
        end = start;
    }
    scorer->has_many_rows = rows > 3;
    scorer->has_part_numbers = 2 * numbered > rows;
    return true;
}
