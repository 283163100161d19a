/* Finds a lexicon's terms among tokens: every sentence goes through several lexicons. */
#include <Python.h>

/* In place of a token's index. */
#define NO_MATCH (-1)
#define FAILED (-2)

typedef struct {
    PyObject *tokens, *stem; /* a tuple, and the name of the attribute */
    Py_ssize_t count;
} Text;

/* Whether token `at` is there and has the stem, or a hyphen for NULL; -1 on an error. */
static int has_stem(const Text *text, Py_ssize_t at, PyObject *wanted) {
    if (at >= text->count) {
        return 0;
    }
    PyObject *stem = PyObject_GetAttr(PyTuple_GetItem(text->tokens, at), text->stem);
    if (!stem) {
        return -1;
    }
    int is_same = wanted ? PyObject_RichCompareBool(stem, wanted, Py_EQ)
                         : PyUnicode_Check(stem) && !PyUnicode_CompareWithASCIIString(stem, "-");
    Py_DECREF(stem);
    return is_same;
}

/* The last token of a term that starts at token `at` and goes on with the stems `rest`. */
static Py_ssize_t end_of(const Text *text, PyObject *rest, Py_ssize_t at) {
    for (Py_ssize_t word = 0, words = PyTuple_Size(rest); word < words; word++) {
        int is_hyphen = has_stem(text, ++at, NULL);
        at += is_hyphen > 0;
        int goes_on = is_hyphen < 0 ? -1 : has_stem(text, at, PyTuple_GetItem(rest, word));
        if (goes_on <= 0) {
            return goes_on ? FAILED : NO_MATCH;
        }
    }
    return at;
}

static int is_term(PyObject *term) {
    return PyTuple_Check(term) && PyTuple_Size(term) == 2 &&
           PyTuple_Check(PyTuple_GetItem(term, 0));
}

static Py_ssize_t not_terms(void) {
    PyErr_SetString(PyExc_TypeError, "terms are tuples, each of further stems and a name");
    return FAILED;
}

/* Adds the longest of the `terms` that start at `first`. Returns the last token of those. */
static Py_ssize_t add_longest(const Text *text, PyObject *terms, Py_ssize_t first, PyObject *make,
                              PyObject *found) {
    if (!PyTuple_Check(terms)) {
        return not_terms();
    }
    Py_ssize_t taken = first;
    for (Py_ssize_t at = 0, count = PyTuple_Size(terms); at < count; at++) {
        PyObject *term = PyTuple_GetItem(terms, at);
        if (!is_term(term)) {
            return not_terms();
        }
        Py_ssize_t last = end_of(text, PyTuple_GetItem(term, 0), first);
        if (last == FAILED) {
            return FAILED;
        }
        if (last >= taken) {
            taken = last;
            PyObject *name = PyTuple_GetItem(term, 1);
            PyObject *match = PyObject_CallFunction(make, "((Onn))", name, first, last);
            int status = match ? PyList_Append(found, match) : -1;
            Py_XDECREF(match);
            if (status < 0) {
                return FAILED;
            }
        }
    }
    return taken;
}

static PyObject *matches_in(const Text *text, PyObject *by_first, PyObject *make) {
    PyObject *found = PyList_New(0);
    for (Py_ssize_t at = 0; found && at < text->count; at++) {
        PyObject *stem = PyObject_GetAttr(PyTuple_GetItem(text->tokens, at), text->stem);
        PyObject *terms = stem ? Py_XNewRef(PyDict_GetItemWithError(by_first, stem)) : NULL;
        at = terms ? add_longest(text, terms, at, make, found) : PyErr_Occurred() ? FAILED : at;
        Py_XDECREF(terms);
        Py_XDECREF(stem);
        if (at == FAILED) {
            Py_CLEAR(found);
        }
    }
    return found;
}

static PyObject *find(PyObject *Py_UNUSED(self), PyObject *const *args, Py_ssize_t given) {
    if (given != 4 || !PyDict_Check(args[0])) {
        PyErr_SetString(PyExc_TypeError, "find() takes a dict, a name, a function and tokens");
        return NULL;
    }
    Text text = {.tokens = PySequence_Tuple(args[3]), .stem = args[1]};
    if (!text.tokens) {
        return NULL;
    }
    text.count = PyTuple_Size(text.tokens);
    PyObject *found = matches_in(&text, args[0], args[2]);
    Py_DECREF(text.tokens);
    return found;
}

static PyMethodDef methods[] = {
    {"find", (PyCFunction)(void (*)(void))find, METH_FASTCALL,
     "Return `make((name, first, last))` for the longest terms at each place, left to right."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "_terms",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__terms(void) { return PyModuleDef_Init(&module); }
