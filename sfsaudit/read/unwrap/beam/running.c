/* One search, from Python's arguments to its result. _beam.pyi describes both. */
#include "beam.h"

/* However odd its last word, a typed cell is read as printed. */
#define WORST_TYPED_END (-1.0)

bool require(bool holds, const char *what) {
    if (!holds) {
        PyErr_Format(PyExc_ValueError, "the search needs %s", what);
    }
    return holds;
}

static bool is_within(long long figure, long long least, long long most) {
    return least <= figure && figure <= most;
}

bool read_scores(PyObject *list, int count, double *scores) {
    if (!require(PyList_Check(list) && PyList_Size(list) == count, "a whole list of scores")) {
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

static bool read_column(PyObject *item, Column *column) {
    PyObject *counts;
    return require(PyTuple_Check(item), "a tuple for each column") &&
           PyArg_ParseTuple(item, "UiiippdO:column", &column->role, &column->low, &column->high,
                            &column->usual, &column->is_typed, &column->is_text, &column->empty,
                            &counts) &&
           read_scores(counts, LONGEST_COUNT + 1, column->counts) &&
           require(is_within(column->high, 0, UNLIMITED) &&
                       is_within(column->low, 0, column->high) &&
                       is_within(column->usual, 0, UNLIMITED),
                   "widths from 0 to UNLIMITED, the least first");
}

static bool read_columns(PyObject *columns, int count, Table *table) {
    if (!require(PyTuple_Size(columns) == count, "the columns that were scored")) {
        return false;
    }
    table->count = count;
    long long least = 0;
    for (int at = 0; at < table->count; at++) {
        if (!read_column(PyTuple_GetItem(columns, at), &table->columns[at])) {
            return false;
        }
        least += table->columns[at].low;
    }
    return require(table->room >= least, "room for the columns");
}

/* Leaves `score` as it is if the dict has none for the word. */
static bool read_score_of(PyObject *scores, int word, double *score) {
    if (!PyDict_Size(scores)) {
        return true;
    }
    PyObject *key = PyLong_FromLong(word);
    PyObject *found = key ? PyDict_GetItemWithError(scores, key) : NULL;
    *score = found ? PyFloat_AsDouble(found) : *score;
    Py_XDECREF(key);
    return !PyErr_Occurred();
}

/* Returns false with an exception set. */
static bool place_words(Search *search, PyObject *run_ons, PyObject *prose) {
    for (int at = 0; at < search->scorer->count; at++) {
        Word word = search->scorer->words[at];
        for (int column = 0; column < search->table.count; column++) {
            if (search->table.columns[column].is_typed) {
                word.closes[column] = Py_MAX(word.closes[column], WORST_TYPED_END);
            }
        }
        if (!read_score_of(run_ons, at, &word.run_on) ||
            !read_score_of(prose, at, &word.as_prose) || PyErr_CheckSignals()) {
            return false;
        }
        place_word(search, &word);
        if (search->has_failed || !search->kept_count) {
            break;
        }
    }
    return !search->has_failed;
}

/* Gives up `item`. On an error, drops the list too. */
static void append(PyObject **list, PyObject *item) {
    if (!item || PyList_Append(*list, item) < 0) {
        Py_CLEAR(*list);
    }
    Py_XDECREF(item);
}

static PyObject *listed_steps(const Step *steps, int last) {
    PyObject *list = PyList_New(0);
    for (int at = last; list && at != NO_STEP; at = steps[at].before) {
        const Step *step = &steps[at];
        if (!step->is_waypoint) {
            append(&list, Py_BuildValue("iiNN", step->word, step->column,
                                        PyBool_FromLong(step->starts_row),
                                        PyBool_FromLong(step->is_glued)));
        }
    }
    if (list && PyList_Reverse(list) < 0) {
        Py_CLEAR(list);
    }
    return list;
}

static PyObject *listed_rooms(const Bounds *bounds, int columns) {
    PyObject *list = PyList_New(0);
    for (int at = 0; list && at < columns; at++) {
        append(&list, PyLong_FromLong(bounds->rooms[at]));
    }
    return list;
}

static PyObject *listed_rivals(Search *search) {
    Place *places = PyMem_New(Place, (size_t)search->word.at + 1);
    if (!places) {
        return PyErr_NoMemory();
    }
    find_rivals(search, places);
    PyObject *list = PyList_New(0);
    for (int word = 0; word <= search->word.at; word++) {
        for (int other = 0; list && other <= OTHER_ROW; other++) {
            if (places[word].gaps[other] < INFINITY) {
                append(&list, Py_BuildValue("iid", word, other, places[word].gaps[other]));
            }
        }
    }
    PyMem_Free(places);
    return list;
}

static bool is_forced(const Step *steps, int at) {
    while (at != NO_STEP && !steps[at].is_forced) {
        at = steps[at].before;
    }
    return at != NO_STEP;
}

static PyObject *solution_of(Search *search) {
    if (!search->kept_count) {
        return Py_NewRef(Py_None); /* newer headers' Py_RETURN_NONE would be wrong on 3.11 */
    }
    end_readings(search);
    if (search->has_failed) {
        return NULL;
    }
    const Reading *best = &search->best;
    PyObject *steps = listed_steps(search->paths.steps, best->step);
    PyObject *rooms = steps ? listed_rooms(&best->bounds, search->table.count) : NULL;
    PyObject *rivals = rooms ? listed_rivals(search) : NULL;
    PyObject *forced = PyBool_FromLong(is_forced(search->paths.steps, best->step));
    return Py_BuildValue("dNNNN", best->score, steps, rooms, rivals, forced);
}

PyObject *run_search(PyObject *scorer, PyObject *args) {
    Search search = {.scorer = (Scorer *)scorer};
    Table *table = &search.table;
    Callbacks *call = &search.callbacks;
    PyObject *columns, *run_ons, *prose, *functions, *solution = NULL;
    table->is_wrapped = search.scorer->is_wrapped;
    if (PyArg_ParseTuple(args, "O!LpiO!O!O!(idid):search", &PyTuple_Type, &columns, &table->room,
                         &table->is_numbered, &search.total_start, &PyDict_Type, &run_ons,
                         &PyDict_Type, &prose, &PyTuple_Type, &functions, &search.beam_size,
                         &search.margin, &search.most_alike, &search.doubt) &&
        PyArg_UnpackTuple(functions, "callbacks", 4, 4, &call->opens_typed, &call->follows_typed,
                          &call->joins_typed, &call->join_features) &&
        require(is_within(search.beam_size, 1, WIDEST_BEAM) && search.most_alike > 0,
                "a beam of 1 to 1,000 readings, and at least one of a kind") &&
        read_columns(columns, search.scorer->columns, table) && allocate(&search) &&
        place_words(&search, run_ons, prose)) {
        solution = solution_of(&search);
    }
    release(&search);
    return solution;
}
