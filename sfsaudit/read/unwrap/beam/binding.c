/* The module, and its class Scorer. _beam.pyi describes them. */
#include "beam.h"

/* Keeps sums of lengths and item numbers far from overflow. */
#define LARGEST_FIGURE (UNLIMITED / 8)

static bool read_word(PyObject *item, PyObject *familiarity, Word *word, Traits *traits) {
    return require(PyTuple_Check(item), "a tuple for each word") &&
           PyArg_ParseTuple(item, "UUUO!O!O!sspiiiippi:word", &traits->text, &traits->bare,
                            &traits->beginning, &PyTuple_Type, &traits->features, &PyTuple_Type,
                            &traits->as_left, &PyTuple_Type, &traits->as_right, &traits->sort,
                            &traits->tag, &traits->is_listed,
                            &word->length, &word->head, &word->brackets, &word->number,
                            &word->starts_with_digit, &word->starts_with_sign, &word->closing) &&
           (traits->familiarity = PyUnicode_AsUTF8AndSize(familiarity, NULL)) &&
           require(0 < word->length && word->length < LARGEST_FIGURE && 0 <= word->head &&
                       word->head <= word->length && word->number < LARGEST_FIGURE,
                   "words of a possible size");
}

static bool read_words(Scorer *scorer, PyObject *words, PyObject *familiarities,
                       PyObject *line_starts) {
    Py_ssize_t count = PyTuple_Size(words);
    bool has_lines = PyTuple_Size(line_starts) > 0;
    if (!require(count < LARGEST_FIGURE && PyTuple_Size(familiarities) == count &&
                     (!has_lines || PyTuple_Size(line_starts) == count),
                 "as many of each thing as there are words")) {
        return false;
    }
    scorer->count = (int)count;
    scorer->words = PyMem_New(Word, (size_t)count);
    scorer->traits = PyMem_New(Traits, (size_t)count);
    scorer->contexts = PyMem_New(Context, (size_t)count);
    if (!scorer->words || !scorer->traits || !scorer->contexts) {
        PyErr_NoMemory();
        return false;
    }
    for (int at = 0; at < count; at++) {
        Known starts_line = has_lines ? PyTuple_GetItem(line_starts, at) == Py_True : UNKNOWN;
        scorer->words[at] = (Word){.at = at, .starts_line = starts_line, .as_prose = NEVER};
        if (!read_word(PyTuple_GetItem(words, at), PyTuple_GetItem(familiarities, at),
                       &scorer->words[at], &scorer->traits[at])) {
            return false;
        }
    }
    return true;
}

static bool read_weighers(Scorer *scorer, PyObject *of_words, PyObject *of_pairs) {
    if (!(scorer->of_words = weigher_in(of_words)) || !(scorer->of_pairs = weigher_in(of_pairs))) {
        return false;
    }
    scorer->columns = sum_count(scorer->of_pairs);
    return require(scorer->columns > 0 && sum_count(scorer->of_words) == 3 * scorer->columns,
                   "weights for 1 to 8 columns");
}

static bool score_words(Scorer *scorer) {
    for (int at = 0; at < scorer->count; at++) {
        Tally tally = {.weigher = scorer->of_words};
        word_features(scorer, at, &tally);
        if (tally.has_failed) {
            return false;
        }
        Word *word = &scorer->words[at];
        for (int column = 0; column < scorer->columns; column++) {
            word->opens[column] = tally.sums[column];
            word->holds[column] = tally.sums[scorer->columns + column];
            word->closes[column] = tally.sums[2 * scorer->columns + column];
        }
    }
    return true;
}

static PyObject *new_scorer(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    Scorer *scorer = (Scorer *)PyType_GenericAlloc(type, 0);
    if (!scorer) {
        return NULL;
    }
    scorer->arguments = Py_NewRef(args);
    PyObject *words, *familiarities, *line_starts, *row_starts, *of_words, *of_pairs;
    if (!PyArg_ParseTuple(args, "O!O!O!O!ppO!O!OO:Scorer", &PyTuple_Type, &words, &PyTuple_Type,
                          &familiarities, &PyTuple_Type, &line_starts, &PyTuple_Type, &row_starts,
                          &scorer->is_wrapped, &scorer->weighs_places, &PyFrozenSet_Type,
                          &scorer->prose_pairs, &PyDict_Type, &scorer->all_pairs, &of_words,
                          &of_pairs) ||
        !read_weighers(scorer, of_words, of_pairs) ||
        !read_words(scorer, words, familiarities, line_starts) ||
        !find_contexts(scorer, row_starts) || !score_words(scorer)) {
        Py_CLEAR(scorer);
    }
    return (PyObject *)scorer;
}

static void free_scorer(PyObject *self) {
    Scorer *scorer = (Scorer *)self;
    PyTypeObject *type = Py_TYPE(self);
    Py_XDECREF(scorer->arguments);
    PyMem_Free(scorer->words);
    PyMem_Free(scorer->traits);
    PyMem_Free(scorer->contexts);
    PyObject_Free(self);
    Py_DECREF(type);
}

static bool has_word(const Scorer *scorer, int at) {
    return require(0 <= at && at < scorer->count, "a word of the table");
}

static PyObject *scores_to_end(PyObject *self, PyObject *args) {
    const Scorer *scorer = (Scorer *)self;
    int first, column;
    if (!PyArg_ParseTuple(args, "ii", &first, &column) || !has_word(scorer, first) ||
        !require(0 <= column && column < scorer->columns, "a column of the table")) {
        return NULL;
    }
    PyObject *list = PyList_New(scorer->count - first);
    double score = scorer->words[scorer->count - 1].closes[column];
    for (int at = scorer->count - 1; list && at >= first; at--) {
        Tally tally = {.weigher = scorer->of_pairs};
        if (at > first) {
            pair_features(scorer, at - 1, at, &tally);
        }
        score += scorer->words[at].holds[column];
        PyObject *item = tally.has_failed ? NULL : PyFloat_FromDouble(score);
        if (!item || PyList_SetItem(list, at - first, item) < 0) {
            Py_CLEAR(list);
        }
        score += tally.sums[column];
    }
    return list;
}

static PyObject *features(PyObject *self, PyObject *args) {
    const Scorer *scorer = (Scorer *)self;
    int word, right = NO_WORD;
    PyObject *join = NULL;
    if (!PyArg_ParseTuple(args, "i|iO", &word, &right, &join) || !has_word(scorer, word) ||
        (PyTuple_Size(args) > 1 && !has_word(scorer, right))) {
        return NULL;
    }
    Tally tally = {.names = PyList_New(0)};
    if (!tally.names) {
        return NULL;
    }
    if (join) {
        join_features(scorer, word, right, join, &tally);
    } else if (right != NO_WORD) {
        pair_features(scorer, word, right, &tally);
    } else {
        word_features(scorer, word, &tally);
    }
    if (tally.has_failed) {
        Py_CLEAR(tally.names);
    }
    return tally.names;
}

static PyObject *favour(PyObject *self, PyObject *args) {
    Scorer *scorer = (Scorer *)self;
    int at;
    PyObject *list;
    double holds[MOST_COLUMNS], apart, glued;
    if (!PyArg_ParseTuple(args, "iOdd", &at, &list, &apart, &glued) || !has_word(scorer, at) ||
        !read_scores(list, scorer->columns, holds)) {
        return NULL;
    }
    Word *word = &scorer->words[at];
    for (int column = 0; column < scorer->columns; column++) {
        word->holds[column] += holds[column];
    }
    word->apart_bonus += apart;
    word->glued_bonus += glued;
    return Py_NewRef(Py_None); /* newer headers' Py_RETURN_NONE would be wrong on 3.11 */
}

static PyMethodDef scorer_methods[] = {
    {"search", run_search, METH_VARARGS, NULL},
    {"scores_to_end", scores_to_end, METH_VARARGS, NULL},
    {"features", features, METH_VARARGS, NULL},
    {"favour", favour, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot scorer_slots[] = {
    {Py_tp_new, (void *)new_scorer},
    {Py_tp_dealloc, (void *)free_scorer},
    {Py_tp_methods, scorer_methods},
    {0, NULL},
};

static PyType_Spec scorer_spec = {
    .name = "sfsaudit.read.unwrap._beam.Scorer",
    .basicsize = sizeof(Scorer),
    .flags = Py_TPFLAGS_DEFAULT,
    .slots = scorer_slots,
};

static int fill_module(PyObject *module) {
    PyObject *type = PyType_FromSpec(&scorer_spec);
    bool has_failed = PyModule_AddObjectRef(module, "Scorer", type) < 0 ||
                      PyModule_AddIntMacro(module, UNLIMITED) < 0 ||
                      PyModule_AddIntMacro(module, LONGEST_COUNT) < 0 ||
                      PyModule_AddIntMacro(module, PROSE) < 0 ||
                      PyModule_AddIntMacro(module, OTHER_ROW) < 0 ||
                      PyModule_AddIntConstant(module, "NEVER", (long)NEVER) < 0;
    Py_XDECREF(type);
    return has_failed ? -1 : 0;
}

static PyMethodDef methods[] = {{"weigher", new_weigher, METH_O, NULL}, {NULL, NULL, 0, NULL}};

static PyModuleDef_Slot slots[] = {{Py_mod_exec, (void *)fill_module}, {0, NULL}};

static struct PyModuleDef module = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "_beam",
    .m_methods = methods,
    .m_slots = slots,
};

PyMODINIT_FUNC PyInit__beam(void) { return PyModuleDef_Init(&module); }
