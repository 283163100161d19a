/* The innermost loop of un-wrapping: a report takes some hundred thousand of these look-ups. */
#include <Python.h>
#include <string.h>

#define MOST_TABLES 32

/* Looks a feature up in each table. Returns how many have it, or -1 with an exception set. */
static int look_up(PyObject *tables, Py_ssize_t count, PyObject *feature, double *row) {
    int found = 0;
    for (Py_ssize_t at = 0; at < count; at++) {
        PyObject *weight = PyDict_GetItemWithError(PyTuple_GetItem(tables, at), feature);
        row[at] = weight ? PyFloat_AsDouble(weight) : 0;
        found += weight != NULL;
    }
    return PyErr_Occurred() ? -1 : found;
}

/* Fills `row` with a feature's weights, from `rows` if it can. Returns -1 on an error, or 0. */
static int row_of(PyObject *tables, Py_ssize_t count, PyObject *rows, PyObject *feature,
                  double *row) {
    Py_ssize_t size = count * (Py_ssize_t)sizeof(double);
    PyObject *packed = PyDict_GetItemWithError(rows, feature);
    if (packed && PyBytes_CheckExact(packed) && PyBytes_Size(packed) == size) {
        memcpy(row, PyBytes_AsString(packed), size);
        return 0;
    }
    int found = PyErr_Occurred() ? -1 : look_up(tables, count, feature, row);
    if (found <= 0) { /* unknown features are not kept, so `rows` cannot outgrow the tables */
        return found;
    }
    packed = PyBytes_FromStringAndSize((const char *)row, size);
    int status = packed ? PyDict_SetItem(rows, feature, packed) : -1;
    Py_XDECREF(packed);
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
    if (given != 3 || !PyTuple_Check(args[0]) || !PyDict_Check(args[1]) ||
        !PyTuple_Check(args[2]) || PyTuple_Size(args[0]) > MOST_TABLES) {
        PyErr_SetString(PyExc_TypeError, "weigh() takes a few tables, a dict and features");
        return NULL;
    }
    PyObject *tables = args[0], *rows = args[1], *features = args[2];
    Py_ssize_t count = PyTuple_Size(tables), length = PyTuple_Size(features);
    double sums[MOST_TABLES] = {0}, row[MOST_TABLES];
    for (Py_ssize_t feature = 0; feature < length; feature++) {
        if (row_of(tables, count, rows, PyTuple_GetItem(features, feature), row) < 0) {
            return NULL;
        }
        for (Py_ssize_t at = 0; at < count; at++) {
            sums[at] += row[at];
        }
    }
    return listed(sums, count);
}

static PyMethodDef methods[] = {
    {"weigh", (PyCFunction)(void (*)(void))weigh, METH_FASTCALL,
     "Return, for each table, the sum of the features' weights in it.\n"
     "`rows` starts empty, and keeps what was looked up in these tables."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "_summing",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__summing(void) { return PyModuleDef_Init(&module); }
