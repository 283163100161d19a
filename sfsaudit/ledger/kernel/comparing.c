/* Compares the fields of profiles. Each outcome is a trait, known only by its hash. */
#include "kernel.h"

#include <math.h>
#include <stdlib.h>

/* As in comparisons.py. */
enum Kind { EACH, CROSS, SHARED, ONLY, AGREE, COUNT, OVERLAP, APART, CLASH, IF, UNLESS, LACKING, KINDS };

typedef struct {
    uint64_t key;
    float weight;
    uint32_t classes;
} Member;

typedef struct {
    int kind, our_role, our_field, their_role, their_field;
    uint32_t within;
    uint64_t salt;
    double number;
} Comparison;

typedef struct {
    int ours, theirs, both;
    double weight;
} Meeting;

static uint64_t hash_of_text(PyObject *text) {
    Py_ssize_t size;
    const char *bytes = PyUnicode_AsUTF8AndSize(text, &size);
    if (!bytes) { /* a lone surrogate, which is no word */
        PyErr_Clear();
        return 0;
    }
    uint64_t hash = 0xCBF29CE484222325u;
    for (Py_ssize_t at = 0; at < size; at++) {
        hash = (hash ^ (unsigned char)bytes[at]) * 0x100000001B3u;
    }
    return mixed(hash, 0);
}

static void add_member(Work *work, Set *set, PyObject *value) {
    Member member = {.weight = 1};
    if (PyUnicode_Check(value)) {
        member.key = hash_of_text(value);
        PyObject *entry = PyDict_GetItem(work->lexicon, value);
        if (entry) {
            member.weight = (float)number_at(work, entry, 0);
            member.classes = (uint32_t)whole_at(work, entry, 1, 0, INT32_MAX);
        }
    } else if (PyLong_Check(value)) {
        set->number = PyLong_AsLong(value);
        if (set->number == -1 && PyErr_Occurred()) {
            fail(work);
        }
        member.key = mixed((uint64_t)(int64_t)set->number, 1);
    } else {
        member.key = mixed((uintptr_t)value, 2);
    }
    ADD(work, members, Member);
    Member *members = ALL(work, members, Member) + set->first;
    int at = set->count++;
    for (; at && members[at - 1].key > member.key; at--) {
        members[at] = members[at - 1];
    }
    members[at] = member;
    set->sketch |= UINT64_C(1) << (member.key & 63);
}

Set set_of(Work *work, PyObject *field) {
    Set set = {.first = (int32_t)work->members.count};
    if (PyTuple_CheckExact(field)) {
        for (Py_ssize_t at = 0, size = PyTuple_Size(field); at < size; at++) {
            add_member(work, &set, PyTuple_GetItem(field, at));
        }
    } else if (PyFrozenSet_CheckExact(field)) {
        PyObject *members = checked(work, PySequence_Tuple(field));
        Py_XDECREF(work->held);
        work->held = members;
        return set_of(work, members);
    } else if (field != Py_None && !(PyUnicode_Check(field) && !PyUnicode_GetLength(field))) {
        add_member(work, &set, field);
    }
    return set;
}

static int is_within(const Member *member, uint32_t within) {
    return !within || member->classes & within;
}

static int count_within(const Work *work, const Set *set, uint32_t within) {
    const Member *members = ALL(work, members, Member);
    int count = 0;
    for (int at = 0; at < set->count; at++) {
        count += is_within(&members[set->first + at], within);
    }
    return count;
}

static inline Meeting meeting_of(const Work *work, const Set *one, const Set *other, uint32_t within) {
    Meeting meeting = {one->count, other->count, 0, 0};
    if (within) {
        meeting.ours = count_within(work, one, within);
        meeting.theirs = count_within(work, other, within);
    }
    if (one->sketch & other->sketch) {
        const Member *ours = ALL(work, members, Member) + one->first, *our_end = ours + one->count;
        const Member *theirs = ALL(work, members, Member) + other->first;
        for (const Member *their_end = theirs + other->count; ours < our_end && theirs < their_end;) {
            uint64_t our_key = ours->key, their_key = theirs->key;
            if (our_key == their_key && is_within(ours, within)) {
                meeting.both++;
                meeting.weight += ours->weight;
            }
            ours += our_key <= their_key;
            theirs += their_key <= our_key;
        }
    }
    return meeting;
}

int sets_meet(const Work *work, const Set *one, const Set *other) {
    return one->sketch & other->sketch && meeting_of(work, one, other, 0).both;
}

Program program_of(Work *work, PyObject *comparisons, const long fields[ROLES]) {
    Program program = {work->comparisons.count, (size_t)size_of(work, comparisons)};
    for (size_t at = 0; at < program.count; at++) {
        PyObject *given = item_of(work, comparisons, (Py_ssize_t)at);
        Comparison one = {.kind = (int)whole_at(work, given, 0, 0, KINDS)};
        one.salt = hash_of_text(item_of(work, given, 1));
        one.our_role = (int)whole_at(work, given, 2, 0, ROLES);
        one.our_field = (int)whole_at(work, given, 3, 0, fields[one.our_role]);
        one.their_role = (int)whole_at(work, given, 4, 0, ROLES);
        one.their_field = (int)whole_at(work, given, 5, 0, fields[one.their_role]);
        one.within = (uint32_t)whole_at(work, given, 6, 0, INT32_MAX);
        one.number = number_at(work, given, 7);
        *ADD(work, comparisons, Comparison) = one;
    }
    return program;
}

static inline double measure(const Work *work, const Comparison *one, Cast cast) {
    const Set *ours = &cast[one->our_role][one->our_field];
    const Set *theirs = &cast[one->their_role][one->their_field];
    int needs_both = one->kind == COUNT || one->kind == OVERLAP;
    if (!ours->count || (needs_both && !(ours->sketch & theirs->sketch))) {
        return 0;
    }
    Meeting meeting = meeting_of(work, ours, theirs, one->within);
    switch (one->kind) {
    case EACH:
        return meeting.ours;
    case ONLY:
        return meeting.ours - meeting.both;
    case OVERLAP:
        return meeting.weight;
    case CLASH:
        return meeting.ours && meeting.theirs && !meeting.both;
    default:
        return meeting.both;
    }
}

double measured(const Work *work, Program program, Cast cast) {
    const Comparison *all = ALL(work, comparisons, Comparison) + program.first;
    double sum = 0;
    for (size_t at = 0; at < program.count; at++) {
        sum += all[at].number * measure(work, &all[at], cast);
    }
    return sum;
}

int holds_any(const Work *work, Program program, Cast cast) {
    for (size_t at = 0; at < program.count; at++) {
        if (measure(work, ALL(work, comparisons, Comparison) + program.first + at, cast)) {
            return 1;
        }
    }
    return 0;
}

void tell(Work *work, uint64_t salt, uint64_t outcome) {
    *ADD(work, traits, uint32_t) = (uint32_t)mixed(salt, outcome);
}

void tell_each(Work *work, uint64_t salt, const Set *set) {
    for (int at = 0; at < set->count; at++) {
        tell(work, salt, ALL(work, members, Member)[set->first + at].key);
    }
}

static int has(const Work *work, const Set *set, uint64_t key) {
    for (int at = 0; set->sketch >> (key & 63) & 1 && at < set->count; at++) {
        if (ALL(work, members, Member)[set->first + at].key == key) {
            return 1;
        }
    }
    return 0;
}

int has_number(const Work *work, const Set *set, long number) {
    return has(work, set, mixed((uint64_t)(int64_t)number, 1));
}

static void tell_members(Work *work, const Comparison *one, const Set *ours, const Set *theirs,
                         uint64_t salt) {
    for (int at = 0; at < ours->count; at++) {
        const Member *member = ALL(work, members, Member) + ours->first + at;
        if (!is_within(member, one->within)) {
            continue;
        }
        if (one->kind == CROSS) {
            tell_each(work, mixed(salt, member->key), theirs);
        } else if (one->kind == EACH || has(work, theirs, member->key) == (one->kind == SHARED)) {
            tell(work, salt, member->key);
        }
    }
}

/* -1, 0, 1, 2, 3 to 4, 5 to 8, and so on. */
static int band_of(long distance) {
    int band = 0;
    for (long reach = 0; labs(distance) > reach && band < 7; reach = reach ? 2 * reach : 1) {
        band++;
    }
    return distance < 0 ? -band : band;
}

static void tell_meeting(Work *work, const Comparison *one, Meeting meeting, uint64_t salt) {
    if (one->kind == LACKING) {
        tell(work, salt, (uint64_t)fmin(meeting.ours - meeting.both, one->number));
        return;
    }
    int outcome = !meeting.ours + 2 * !meeting.theirs;
    if (outcome == 3 || (outcome && one->kind != AGREE)) {
        return;
    }
    if (meeting.both) {
        int share = one->kind == OVERLAP ? (int)ceil(2.5 * meeting.weight - 0.3) : meeting.both;
        outcome = 4 + (one->kind == AGREE ? 0 : share < one->number ? share : (int)one->number);
    }
    tell(work, salt, (uint64_t)outcome);
}

void tell_all(Work *work, Program program, Cast cast, uint64_t salt) {
    const Comparison *all = ALL(work, comparisons, Comparison) + program.first;
    for (size_t at = 0; at < program.count; at++) {
        const Comparison *one = &all[at];
        const Set *ours = &cast[one->our_role][one->our_field];
        const Set *theirs = &cast[one->their_role][one->their_field];
        if (one->kind == IF || one->kind == UNLESS) {
            at += sets_meet(work, ours, theirs) == (one->kind == IF) ? 0 : (size_t)one->number;
        } else if (one->kind == APART) {
            tell(work, one->salt + salt, (uint64_t)(band_of(theirs->number - ours->number) + 8));
        } else if (one->kind <= ONLY) {
            tell_members(work, one, ours, theirs, one->salt + salt);
        } else {
            tell_meeting(work, one, meeting_of(work, ours, theirs, one->within), one->salt + salt);
        }
    }
}

/* Makes a bag of the traits told since the last, or finds its twin. */
int32_t close_bag(Work *work) {
    size_t bags = work->bag_ends.count;
    size_t first = bags ? (size_t)ALL(work, bag_ends, int32_t)[bags - 1] : 0;
    uint64_t hash = 0;
    for (size_t at = first; at < work->traits.count; at++) {
        hash += mixed(ALL(work, traits, uint32_t)[at], 3);
    }
    int32_t *number = slot_in(work, &work->bags, hash);
    if (*number < 0) {
        *number = (int32_t)bags;
        *ADD(work, bag_ends, int32_t) = (int32_t)work->traits.count;
    } else {
        work->traits.count = first;
    }
    return *number;
}
