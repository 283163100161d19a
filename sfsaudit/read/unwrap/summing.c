/* The innermost loop of un-wrapping: a report takes some hundred thousand of these look-ups. */
#include <Python.h>
#include <string.h>

#define MOST_TABLES 32

typedef struct {
    PyObject *tables, *rows;
    Py_ssize_t count;
    double sums[MOST_TABLES];
} Sum;

/* Adds the feature's weight in each of a table's dicts. Returns whether any has it, or -1. */
static int add_up(PyObject *table, PyObject *feature, double *weight) {
    int found = 0;
    Py_ssize_t parts = PyTuple_Check(table) ? PyTuple_Size(table) : -1, at = 0;
    for (; at < parts && PyDict_Check(PyTuple_GetItem(table, at)); at++) {
        PyObject *own = PyDict_GetItemWithError(PyTuple_GetItem(table, at), feature);
        *weight += own ? PyFloat_AsDouble(own) : 0;
        found |= own != NULL;
        if (PyErr_Occurred()) {
            return -1;
        }
    }
    if (at != parts) {
        PyErr_SetString(PyExc_TypeError, "a table must be a tuple of dicts");
        return -1;
    }
    return found;
}

/* Returns the feature's weight in each table, packed, or None if no table has it. */
static PyObject *look_up(const Sum *sum, PyObject *feature) {
    double row[MOST_TABLES] = {0};
    int found = 0;
    for (Py_ssize_t at = 0; at < sum->count; at++) {
        found |= add_up(PyTuple_GetItem(sum->tables, at), feature, &row[at]);
        if (found < 0) {
            return NULL;
        }
    }
    Py_ssize_t size = sum->count * (Py_ssize_t)sizeof(double);
    return found ? PyBytes_FromStringAndSize((const char *)row, size) : Py_NewRef(Py_None);
}

/* Adds the weights of the feature `head + key`, which `rows` keeps by `key`. -1 on an error. */
static int add(Sum *sum, PyObject *rows, PyObject *head, PyObject *key) {
    PyObject *packed = Py_XNewRef(PyDict_GetItemWithError(rows, key));
    if (!packed && !PyErr_Occurred()) {
        PyObject *feature = head ? PyUnicode_Concat(head, key) : Py_NewRef(key);
        packed = feature ? look_up(sum, feature) : NULL;
        Py_XDECREF(feature);
        if (packed && PyDict_SetItem(rows, key, packed) < 0) {
            Py_CLEAR(packed);
        }
    }
    if (!packed) {
        return -1;
    }
    double row[MOST_TABLES];
    size_t size = (size_t)sum->count * sizeof(double);
    if (PyBytes_CheckExact(packed) && (size_t)PyBytes_Size(packed) == size) {
        memcpy(row, PyBytes_AsString(packed), size);
        for (Py_ssize_t at = 0; at < sum->count; at++) {
            sum->sums[at] += row[at];
        }
    }
    Py_DECREF(packed);
    return 0;
}

/* A feature in two parts is kept under each in turn, so that it need not be put together again. */
static int add_parts(Sum *sum, PyObject *head, PyObject *tail) {
    PyObject *tails = Py_XNewRef(PyDict_GetItemWithError(sum->rows, head));
    if (!tails && !PyErr_Occurred()) {
        tails = PyDict_New();
        if (tails && PyDict_SetItem(sum->rows, head, tails) < 0) {
            Py_CLEAR(tails);
        }
    }
    if (tails && !PyDict_Check(tails)) {
        PyErr_SetString(PyExc_TypeError, "a feature's head must not be a feature itself");
        Py_CLEAR(tails);
    }
    int status = tails ? add(sum, tails, head, tail) : -1;
    Py_XDECREF(tails);
    return status;
}

static PyObject *listed(const double *sums, Py_ssize_t count) {
    PyObject *list = PyList_New(count);
    for (Py_ssize_t at = 0; list && at < count; at++) {
        PyObject *item = PyFloat_FromDouble(sums[at]);
        if (!item || PyList_SetItem(list, at, item) < 0) {
            Py_CLEAR(list);
        }
    }
    return list;
}

static PyObject *weigh(PyObject *Py_UNUSED(self), PyObject *const *args, Py_ssize_t given) {
    int has_parts = given == 5 && PyTuple_Check(args[3]) && PyTuple_Check(args[4]) &&
                    PyTuple_Size(args[3]) == PyTuple_Size(args[4]);
    if ((given != 3 && !has_parts) || !PyTuple_Check(args[0]) || !PyDict_Check(args[1]) ||
        !PyTuple_Check(args[2]) || PyTuple_Size(args[0]) > MOST_TABLES) {
        PyErr_SetString(PyExc_TypeError, "weigh() takes a few tables, a dict and features");
        return NULL;
    }
    Sum sum = {.tables = args[0], .rows = args[1], .count = PyTuple_Size(args[0])};
    for (Py_ssize_t at = 0, parts = has_parts ? PyTuple_Size(args[3]) : 0; at < parts; at++) {
        if (add_parts(&sum, PyTuple_GetItem(args[3], at), PyTuple_GetItem(args[4], at)) < 0) {
            return NULL;
        }
    }
    for (Py_ssize_t at = 0, features = PyTuple_Size(args[2]); at < features; at++) {
        if (add(&sum, sum.rows, NULL, PyTuple_GetItem(args[2], at)) < 0) {
            return NULL;
        }
    }
    return listed(sum.sums, sum.count);
}

static PyMethodDef methods[] = {
    {"weigh", (PyCFunction)(void (*)(void))weigh, METH_FASTCALL,
     "Return, for each table, the sum of the features' weights in it.\n"
     "`rows` starts empty, and keeps what was looked up in these tables. Features are made of\n"
     "shapes and listed words, never of a report's own, so it stays small."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "_summing",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__summing(void) { return PyModuleDef_Init(&module); }
