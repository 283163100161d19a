/* The search as a Python function. _beam.pyi describes what it takes and returns. */
#include "beam.h"

/* Keeps sums of lengths and item numbers far from overflow. */
#define LARGEST_FIGURE (UNLIMITED / 8)
/* However odd its last word, a typed cell is read as printed. */
#define WORST_TYPED_END (-1.0)

static bool require(bool holds, const char *what) {
    if (!holds) {
        PyErr_Format(PyExc_ValueError, "the search needs %s", what);
    }
    return holds;
}

static bool is_within(long long figure, long long least, long long most) {
    return least <= figure && figure <= most;
}

static bool read_column(PyObject *item, Column *column) {
    PyObject *counts;
    return require(PyTuple_Check(item), "a tuple for each column") &&
           PyArg_ParseTuple(item, "iiippdO:column", &column->low, &column->high, &column->usual,
                            &column->is_typed, &column->is_text, &column->empty, &counts) &&
           read_scores(counts, LONGEST_COUNT + 1, column->counts) &&
           require(is_within(column->high, 0, UNLIMITED) &&
                       is_within(column->low, 0, column->high) &&
                       is_within(column->usual, 0, UNLIMITED),
                   "widths from 0 to UNLIMITED, the least first");
}

static bool read_columns(PyObject *columns, Table *table) {
    if (!require(is_within(PyTuple_Size(columns), 1, MOST_COLUMNS), "1 to 8 columns")) {
        return false;
    }
    table->count = (int)PyTuple_Size(columns);
    long long least = 0;
    for (int at = 0; at < table->count; at++) {
        if (!read_column(PyTuple_GetItem(columns, at), &table->columns[at])) {
            return false;
        }
        least += table->columns[at].low;
    }
    return require(table->room >= least, "room for the columns");
}

static bool read_word_scores(PyObject *list, const Table *table, Word *word) {
    double scores[3 * MOST_COLUMNS];
    if (!read_scores(list, 3 * table->count, scores)) {
        return false;
    }
    for (int at = 0; at < table->count; at++) {
        double closes = scores[2 * table->count + at];
        word->opens[at] = scores[at];
        word->holds[at] = scores[table->count + at];
        word->closes[at] = table->columns[at].is_typed ? Py_MAX(closes, WORST_TYPED_END) : closes;
    }
    return true;
}

static bool read_word(PyObject *item, const Table *table, Word *word) {
    PyObject *scores;
    return require(PyTuple_Check(item), "a tuple for each word") &&
           PyArg_ParseTuple(item, "(iiiippi)iddO:word", &word->length, &word->head, &word->brackets,
                            &word->number, &word->starts_with_digit, &word->starts_with_sign,
                            &word->closing, &word->starts_line, &word->run_on, &word->as_prose,
                            &scores) &&
           require(is_within(word->length, 1, LARGEST_FIGURE) &&
                       is_within(word->head, 0, word->length) && word->number < LARGEST_FIGURE &&
                       word->at < LARGEST_FIGURE,
                   "words of a possible size") &&
           read_word_scores(scores, table, word);
}

/* Returns false with an exception set. */
static bool deal_words(Search *search, PyObject *words) {
    PyObject *iterator = PyObject_GetIter(words), *item;
    for (int at = 0; iterator && (item = PyIter_Next(iterator)); at++) {
        Word word = {.at = at};
        search->has_failed = !read_word(item, &search->table, &word) || PyErr_CheckSignals();
        Py_DECREF(item);
        if (!search->has_failed) {
            deal_word(search, &word);
        }
        if (search->has_failed || !search->deal_count) {
            break;
        }
    }
    Py_XDECREF(iterator);
    return !PyErr_Occurred();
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
    if (!search->deal_count) {
        return Py_NewRef(Py_None); /* newer headers' Py_RETURN_NONE would be wrong on 3.11 */
    }
    end_deals(search);
    if (search->has_failed) {
        return NULL;
    }
    const Deal *best = &search->best;
    PyObject *steps = listed_steps(search->trails.steps, best->step);
    PyObject *rooms = steps ? listed_rooms(&best->bounds, search->table.count) : NULL;
    PyObject *rivals = rooms ? listed_rivals(search) : NULL;
    PyObject *forced = PyBool_FromLong(is_forced(search->trails.steps, best->step));
    return Py_BuildValue("dNNNN", best->score, steps, rooms, rivals, forced);
}

static PyObject *run(PyObject *Py_UNUSED(self), PyObject *args) {
    Search search = {0};
    Table *table = &search.table;
    Scorer *scorer = &search.scorer;
    PyObject *layout, *columns, *words, *questions, *solution = NULL;
    if (PyArg_ParseTuple(args, "O!OO!(idid):run", &PyTuple_Type, &layout, &words, &PyTuple_Type,
                         &questions, &search.most_deals, &search.margin, &search.most_alike,
                         &search.doubt) &&
        PyArg_ParseTuple(layout, "O!Lppi:table", &PyTuple_Type, &columns, &table->room,
                         &table->is_wrapped, &table->is_numbered, &search.total_start) &&
        PyArg_UnpackTuple(questions, "questions", 5, 5, &scorer->opens_typed,
                          &scorer->follows_typed, &scorer->joins_typed, &scorer->follows,
                          &scorer->joins) &&
        require(is_within(search.most_deals, 1, MOST_DEALS) && search.most_alike > 0,
                "1 to 1,000 deals, and at least one of a kind") &&
        read_columns(columns, table) && allocate(&search) && deal_words(&search, words)) {
        solution = solution_of(&search);
    }
    release(&search);
    return solution;
}

static int add_constants(PyObject *module) {
    bool has_failed = PyModule_AddIntMacro(module, UNLIMITED) < 0 ||
                      PyModule_AddIntMacro(module, LONGEST_COUNT) < 0 ||
                      PyModule_AddIntMacro(module, PROSE) < 0 ||
                      PyModule_AddIntMacro(module, OTHER_ROW) < 0 ||
                      PyModule_AddIntConstant(module, "NEVER", (long)NEVER) < 0;
    return has_failed ? -1 : 0;
}

static PyMethodDef methods[] = {
    {"run", run, METH_VARARGS, "Return the best deal of a table's words to its cells."},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {{Py_mod_exec, (void *)add_constants}, {0, NULL}};

static struct PyModuleDef module = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "_beam",
    .m_methods = methods,
    .m_slots = slots,
};

PyMODINIT_FUNC PyInit__beam(void) { return PyModuleDef_Init(&module); }
