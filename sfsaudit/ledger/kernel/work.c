/* The module, and the lists, maps and argument checks that its three functions share. */
#include "kernel.h"

#include <stdlib.h>

_Noreturn void fail(Work *work) {
    if (!PyErr_Occurred()) {
        PyErr_SetString(PyExc_ValueError, "the ledger's kernel was given a malformed argument");
    }
    longjmp(work->failed, 1);
}

PyObject *checked(Work *work, PyObject *result) {
    if (!result) {
        fail(work);
    }
    return result;
}

PyObject *item_of(Work *work, PyObject *tuple, Py_ssize_t at) {
    return checked(work, PyTuple_GetItem(tuple, at));
}

Py_ssize_t size_of(Work *work, PyObject *tuple) {
    Py_ssize_t size = PyTuple_Size(tuple);
    if (size < 0) {
        fail(work);
    }
    return size;
}

long whole_at(Work *work, PyObject *tuple, Py_ssize_t at, long least, long end) {
    long value = PyLong_AsLong(item_of(work, tuple, at));
    if ((value == -1 && PyErr_Occurred()) || value < least || value >= end) {
        fail(work);
    }
    return value;
}

double number_at(Work *work, PyObject *tuple, Py_ssize_t at) {
    double value = PyFloat_AsDouble(item_of(work, tuple, at));
    if (value == -1 && PyErr_Occurred()) {
        fail(work);
    }
    return value;
}

static _Noreturn void out_of_memory(Work *work) {
    PyErr_NoMemory();
    fail(work);
}

void grow(Work *work, List *list, size_t size) {
    size_t room = list->room ? 2 * list->room : 256;
    char *items = room < INT32_MAX ? realloc(list->items, room * size) : NULL;
    if (!items) {
        out_of_memory(work);
    }
    list->items = items;
    list->room = room;
}

static size_t place_in(const Map *map, uint64_t key) {
    size_t at = mixed(key, 0) & (map->room - 1);
    while (map->values[at] != -2 && map->keys[at] != key) {
        at = (at + 1) & (map->room - 1);
    }
    return at;
}

static void widen(Work *work, Map *map) {
    size_t room = map->room ? 4 * map->room : 1024;
    Map wider = {malloc(room * sizeof(uint64_t)), malloc(room * sizeof(int32_t)), map->count, room};
    if (!wider.keys || !wider.values) {
        free(wider.keys);
        free(wider.values);
        out_of_memory(work);
    }
    for (size_t at = 0; at < room; at++) {
        wider.values[at] = -2;
    }
    for (size_t at = 0; at < map->room; at++) {
        if (map->values[at] != -2) {
            size_t place = place_in(&wider, map->keys[at]);
            wider.keys[place] = map->keys[at];
            wider.values[place] = map->values[at];
        }
    }
    free(map->keys);
    free(map->values);
    *map = wider;
}

int32_t *slot_in(Work *work, Map *map, uint64_t key) {
    if (2 * map->count >= map->room) {
        widen(work, map);
    }
    size_t at = place_in(map, key);
    if (map->values[at] == -2) {
        map->keys[at] = key;
        map->values[at] = -1;
        map->count++;
    }
    return &map->values[at];
}

int32_t found_in(const Map *map, uint64_t key) {
    int32_t value = map->room ? map->values[place_in(map, key)] : -1;
    return value < 0 ? -1 : value;
}

PyObject *bytes_of(const List *list, size_t size) {
    return PyBytes_FromStringAndSize(list->items, (Py_ssize_t)(list->count * size));
}

static void free_work(Work *work) {
    List *lists[] = {&work->members,    &work->sets,   &work->comparisons, &work->terms,
                     &work->ways,       &work->traits, &work->bag_ends,    &work->links,
                     &work->candidates, &work->sums,   &work->odds,        &work->signs};
    for (size_t at = 0; at < sizeof lists / sizeof *lists; at++) {
        free(lists[at]->items);
    }
    Map *maps[] = {&work->bags, &work->giving, &work->rows};
    for (size_t at = 0; at < sizeof maps / sizeof *maps; at++) {
        free(maps[at]->keys);
        free(maps[at]->values);
    }
    Py_XDECREF(work->held);
    free(work);
}

static PyObject *run(void (*job)(Work *, PyObject *const *), PyObject *const *args, int is_right) {
    if (!is_right) {
        PyErr_SetString(PyExc_TypeError, "wrong number of arguments");
        return NULL;
    }
    Work *volatile work = calloc(1, sizeof(Work));
    if (!work) {
        return PyErr_NoMemory();
    }
    if (setjmp(work->failed)) {
        Py_CLEAR(work->result);
    } else {
        job(work, args);
    }
    PyObject *result = work->result;
    free_work(work);
    return result;
}

#define FUNCTION(name, job, arguments)                                                             \
    static PyObject *name(PyObject *Py_UNUSED(self), PyObject *const *args, Py_ssize_t given) {    \
        return run(job, args, given == arguments);                                                 \
    }

FUNCTION(links, find_links, 6)
FUNCTION(ranked, rank_links, 5)
FUNCTION(judged, judge, 2)

static PyMethodDef methods[] = {
    {"links", (PyCFunction)(void (*)(void))links, METH_FASTCALL, NULL},
    {"ranked", (PyCFunction)(void (*)(void))ranked, METH_FASTCALL, NULL},
    {"judged", (PyCFunction)(void (*)(void))judged, METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "_kernel",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModuleDef_Init(&module); }
