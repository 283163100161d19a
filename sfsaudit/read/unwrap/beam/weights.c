/* The weights of features. They stay in Python's dicts; a hash table keeps what was looked up.
 * Features are made of shapes and listed words, never of a report's own, so it stays small. */
#include "beam.h"

#define CAPSULE "sfsaudit.weigher"
#define LONGEST_NAME 127
#define FIRST_ROOM 1024

/* The feature's name follows its weights, of which it has none if no dict knows it. */
typedef struct {
    uint32_t hash;
    int length, count;
    double weights[];
} Entry;

/* `tables` has a tuple of dicts for each sum. `room` is a power of two. */
struct Weigher {
    PyObject *tables;
    int count;
    Entry **slots;
    size_t room, used;
};

static void free_weigher(Weigher *weigher) {
    for (size_t at = 0; weigher->slots && at < weigher->room; at++) {
        PyMem_Free(weigher->slots[at]);
    }
    Py_DECREF(weigher->tables);
    PyMem_Free(weigher->slots);
    PyMem_Free(weigher);
}

Weigher *weigher_in(PyObject *capsule) { return PyCapsule_GetPointer(capsule, CAPSULE); }

int sum_count(const Weigher *weigher) { return weigher->count; }

static void free_capsule(PyObject *capsule) { free_weigher(weigher_in(capsule)); }

static bool are_tables(PyObject *tables) {
    bool is_sound = PyTuple_Check(tables) && PyTuple_Size(tables) <= MOST_SUMS;
    for (Py_ssize_t at = 0; is_sound && at < PyTuple_Size(tables); at++) {
        PyObject *table = PyTuple_GetItem(tables, at);
        is_sound = PyTuple_Check(table);
        for (Py_ssize_t part = 0; is_sound && part < PyTuple_Size(table); part++) {
            is_sound = PyDict_Check(PyTuple_GetItem(table, part));
        }
    }
    return is_sound;
}

PyObject *new_weigher(PyObject *Py_UNUSED(module), PyObject *tables) {
    if (!require(are_tables(tables), "a few tuples of dicts of weights")) {
        return NULL;
    }
    Weigher *weigher = PyMem_New(Weigher, 1);
    if (!weigher) {
        return PyErr_NoMemory();
    }
    *weigher = (Weigher){Py_NewRef(tables), (int)PyTuple_Size(tables),
                         PyMem_Calloc(FIRST_ROOM, sizeof(Entry *)), FIRST_ROOM, 0};
    PyObject *capsule =
        weigher->slots ? PyCapsule_New(weigher, CAPSULE, free_capsule) : PyErr_NoMemory();
    if (!capsule) {
        free_weigher(weigher);
    }
    return capsule;
}

static char *name_of(Entry *entry) { return (char *)(entry->weights + entry->count); }

/* Returns the slot that has the feature, or else the empty one where it belongs. */
static Entry **slot_of(const Weigher *weigher, const char *name, int length, uint32_t hash) {
    for (size_t at = hash;; at++) {
        Entry **slot = &weigher->slots[at & (weigher->room - 1)], *entry = *slot;
        if (!entry || (entry->hash == hash && entry->length == length &&
                       !memcmp(name_of(entry), name, (size_t)length))) {
            return slot;
        }
    }
}

static bool grow(Weigher *weigher) {
    Weigher old = *weigher;
    Entry **slots = PyMem_Calloc(4 * old.room, sizeof(Entry *));
    if (!slots) {
        return false;
    }
    weigher->slots = slots;
    weigher->room = 4 * old.room;
    for (size_t at = 0; at < old.room; at++) {
        Entry *entry = old.slots[at];
        if (entry) {
            *slot_of(weigher, name_of(entry), entry->length, entry->hash) = entry;
        }
    }
    PyMem_Free(old.slots);
    return true;
}

/* Adds up the feature's weights in the dicts of each sum. Returns whether any has it. */
static bool look_up(const Weigher *weigher, PyObject *feature, double *weights) {
    bool is_known = false;
    for (int at = 0; at < weigher->count; at++) {
        PyObject *table = PyTuple_GetItem(weigher->tables, at);
        for (Py_ssize_t part = 0, parts = PyTuple_Size(table); part < parts; part++) {
            PyObject *weight = PyDict_GetItemWithError(PyTuple_GetItem(table, part), feature);
            if (weight && PyFloat_Check(weight)) {
                weights[at] += PyFloat_AsDouble(weight);
                is_known = true;
            }
        }
    }
    return is_known;
}

/* Returns NULL with an exception set. */
static Entry *new_entry(Weigher *weigher, const char *name, int length, uint32_t hash) {
    double weights[MOST_SUMS] = {0};
    PyObject *feature = PyUnicode_DecodeUTF8(name, length, "replace");
    int count = feature && look_up(weigher, feature, weights) ? weigher->count : 0;
    Py_XDECREF(feature);
    if (PyErr_Occurred()) {
        return NULL;
    }
    size_t size = (size_t)count * sizeof(double);
    bool has_room = 2 * weigher->used < weigher->room || grow(weigher);
    Entry *entry = has_room ? PyMem_Malloc(sizeof(Entry) + size + (size_t)length) : NULL;
    if (!entry) {
        PyErr_NoMemory();
        return NULL;
    }
    *entry = (Entry){hash, length, count};
    memcpy(entry->weights, weights, size);
    memcpy(name_of(entry), name, (size_t)length);
    weigher->used++;
    return *slot_of(weigher, name, length, hash) = entry;
}

static void list_name(Tally *tally, const char *name, int length) {
    PyObject *feature = PyUnicode_DecodeUTF8(name, length, "replace");
    tally->has_failed = !feature || PyList_Append(tally->names, feature) < 0;
    Py_XDECREF(feature);
}

void add_feature(Tally *tally, const char *const *parts) {
    if (tally->has_failed) {
        return;
    }
    char name[LONGEST_NAME];
    int length = 0;
    uint32_t hash = 2166136261u; /* FNV-1a */
    for (; *parts; parts++) {
        for (const char *letter = *parts; *letter && length < LONGEST_NAME; letter++) {
            name[length++] = *letter;
            hash = (hash ^ (uint8_t)*letter) * 16777619u;
        }
    }
    if (tally->names) {
        list_name(tally, name, length);
        return;
    }
    Entry *entry = *slot_of(tally->weigher, name, length, hash);
    entry = entry ? entry : new_entry(tally->weigher, name, length, hash);
    tally->has_failed = !entry;
    for (int at = 0; entry && at < entry->count; at++) {
        tally->sums[at] += entry->weights[at];
    }
}

static const char *text_at(PyObject *texts, Py_ssize_t at) {
    PyObject *text = PyTuple_GetItem(texts, at);
    const char *encoded = text ? PyUnicode_AsUTF8AndSize(text, NULL) : NULL;
    if (!encoded && PyErr_ExceptionMatches(PyExc_UnicodeEncodeError)) {
        PyErr_Clear();
        return "\xff"; /* half a surrogate pair, which is in no weight's name */
    }
    return encoded;
}

/* Takes a tuple of features, each joined to its partner in `tails` if those are given. */
void add_features(Tally *tally, PyObject *heads, PyObject *tails) {
    for (Py_ssize_t at = 0, count = PyTuple_Size(heads); at < count && !tally->has_failed; at++) {
        const char *head = text_at(heads, at), *tail = head && tails ? text_at(tails, at) : "";
        tally->has_failed = !head || !tail;
        FEATURE(tally, head, tail);
    }
}
