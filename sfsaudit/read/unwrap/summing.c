/* The innermost loop of un-wrapping: a report takes some hundred thousand of these look-ups. */
#include <Python.h>

/* Returns -1 with an exception set, or 0. */
static int add_weights(PyObject *table, PyObject *features, double *sum) {
    Py_ssize_t count = PyTuple_Size(features);
    for (Py_ssize_t at = 0; at < count; at++) {
        PyObject *weight = PyDict_GetItemWithError(table, PyTuple_GetItem(features, at));
        double value = weight ? PyFloat_AsDouble(weight) : 0;
        if (value == -1 && PyErr_Occurred()) {
            return -1;
        }
        *sum += value;
    }
    return PyErr_Occurred() ? -1 : 0;
}

static PyObject *weigh(PyObject *Py_UNUSED(self), PyObject *const *args, Py_ssize_t given) {
    if (given != 2 || !PyTuple_Check(args[0]) || !PyTuple_Check(args[1])) {
        PyErr_SetString(PyExc_TypeError, "weigh() takes a tuple of tables and a tuple of features");
        return NULL;
    }
    PyObject *tables = args[0], *features = args[1];
    Py_ssize_t count = PyTuple_Size(tables);
    PyObject *sums = PyList_New(count);
    for (Py_ssize_t at = 0; sums && at < count; at++) {
        double sum = 0;
        int failed = add_weights(PyTuple_GetItem(tables, at), features, &sum);
        PyObject *item = failed ? NULL : PyFloat_FromDouble(sum);
        if (!item || PyList_SetItem(sums, at, item) < 0) {
            Py_CLEAR(sums);
        }
    }
    return sums;
}

static PyMethodDef methods[] = {
    {"weigh", (PyCFunction)(void (*)(void))weigh, METH_FASTCALL,
     "Return, for each table, the sum of the features' weights in it."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "_summing",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__summing(void) { return PyModuleDef_Init(&module); }
