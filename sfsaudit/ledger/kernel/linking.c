/* Every link of every figure: a source, one of its terms, and at most one step on that term.
 *
 * A figure's own amount decides only a link's `fit`, and none of its traits.
 */
#include "kernel.h"

#include <math.h>

/* As in ways.py and links.py. */
enum Step { PER, TIMES, LESS, PLUS, SHARE, HOLDS, STEPS };
enum Form { WHOLE, EACH, TOTAL, OTHER_TOTAL, FORMS };
enum Task {
    EXCLUDING, ADMITTING, STANDING, NEARBY, ALIKE, BEARING_OUT, ALLOWING,
    OF_CLAIM, OF_SOURCE, OF_PAIR, OF_OPERAND, OF_STEP, TASKS,
};
enum Salt {
    NOTHING = 1, FORM, FORM_CUE, RANK, STANDS, BEHIND_ALL, BEHIND_ALIKE, STEP, STEP_CUE, CANCELS,
    MAGNITUDE, DIGITS, TAKEN, BY_CELLS, BY_WORDS, BY_OTHERS, IN_SCOPE, OUT_OF_SCOPE,
};
enum { MOST_SOURCES = 22, MOST_WORKED = 14, MOST_WORKED_FAR = 7, MOST_SCOPES = 12 };

typedef struct {
    double readings[3], low, high;
} Amount;

/* A source's terms stand together. `next_alike` is the next term with the same value. */
typedef struct {
    int32_t source, form, bag, next_alike;
    long key, noun, is_typed;
    Amount amount;
    Set figures;
    double factor, sharers;
} Term;

typedef struct {
    int32_t step, of, bag, number;
    Amount amount;
    Set figures;
} Way;

typedef struct {
    int32_t source, first_term, end_term;
    double standing;
} Candidate;

typedef struct {
    Work *work;
    Program programs[TASKS];
    long fields[ROLES], claims, sources;
    Cast cast;
    /* Of the figure at hand. */
    int32_t question, claim, bag, is_name, is_whole;
    Amount amount, loosely;
    Set figure, taken;
    double unit, sharers[MOST_SCOPES];
    Set scopes[MOST_SCOPES];
    int scope_count;
} Linker;

static double value_of(const Amount *amount) { return amount->readings[2]; }

/* As places.step_of. */
static long key_of(double value) { return value > 0 ? lrint(150 * log(value)) : -9999; }

static Amount amount_of(Work *work, PyObject *given) {
    PyObject *readings = item_of(work, given, 0);
    Py_ssize_t count = size_of(work, readings);
    return (Amount){{number_at(work, readings, 0), number_at(work, readings, count / 2),
                     number_at(work, readings, count - 1)},
                    number_at(work, given, 1),
                    number_at(work, given, 2)};
}

static int meets(const Amount *ours, const Amount *theirs) {
    double low = ours->low / theirs->high - 1e-9, high = ours->high / theirs->low + 1e-9;
    for (int at = 0; at < 9; at++) {
        double mine = ours->readings[at / 3], other = theirs->readings[at % 3];
        if (mine * low <= other && other <= mine * high) {
            return 1;
        }
    }
    return 0;
}

static Amount scaled(Amount amount, double factor) {
    for (int at = 0; at < 3; at++) {
        amount.readings[at] *= factor;
    }
    return amount;
}

static Amount summed(Amount amount, const Amount *other, double sign) {
    for (int at = 0; at < 3; at++) {
        amount.readings[at] += sign * other->readings[at];
    }
    amount.low = fmin(amount.low, other->low);
    amount.high = fmax(amount.high, other->high);
    return amount;
}

static int makes_sense(enum Step step, enum Form form, int is_near, int is_far) {
    if (step == PER || step == HOLDS) {
        return step == HOLDS || form != EACH || (is_near && !is_far);
    }
    if (form == OTHER_TOTAL || (is_far && !is_near)) {
        return 0;
    }
    return step == LESS || step == SHARE || (form != TOTAL && (step == TIMES || is_near));
}

/* What a step makes of a term; zero where it makes nothing. */
static Amount stepped(const Amount *term, const Way *way) {
    double operand = value_of(&way->amount);
    if (way->step == HOLDS) {
        double count = rint(value_of(term) / operand);
        Amount filled = scaled(way->amount, count);
        return scaled((Amount){{1, 1, 1}, 1, 1}, count > 0 && meets(&filled, term) ? count : 0);
    }
    if (way->step == LESS || way->step == PLUS) {
        return summed(*term, &way->amount, way->step == LESS ? -1 : 1);
    }
    return scaled(*term, way->step == PER ? 1 / operand : operand);
}

static const Set *claim_profile(const Linker *linker, long claim) {
    return ALL(linker->work, sets, Set) + claim * linker->fields[CLAIM];
}

/* A source's first field is the number of its claim. */
static void cast_source(Linker *linker, enum Role role, long source) {
    linker->cast[role] = claim_profile(linker, linker->claims) + source * linker->fields[SOURCE];
    linker->cast[role + 1] = claim_profile(linker, linker->cast[role]->number);
}

static long read_profiles(Work *work, PyObject *profiles, long claims) {
    Py_ssize_t fields = size_of(work, item_of(work, profiles, 0));
    for (Py_ssize_t at = 0, count = size_of(work, profiles); at < count; at++) {
        PyObject *profile = item_of(work, profiles, at);
        if (claims) {
            whole_at(work, profile, 0, 0, claims);
        }
        for (Py_ssize_t field = 0; field < fields; field++) {
            Set set = set_of(work, item_of(work, profile, field));
            *ADD(work, sets, Set) = set;
        }
    }
    return (long)fields;
}

static void read_terms(Linker *linker, PyObject *terms) {
    Work *work = linker->work;
    for (Py_ssize_t at = 0, count = size_of(work, terms); at < count; at++) {
        PyObject *given = item_of(work, terms, at);
        Term term = {.source = (int32_t)whole_at(work, given, 0, 0, linker->sources)};
        term.form = (int32_t)whole_at(work, given, 1, 0, FORMS);
        Set cue = set_of(work, item_of(work, given, 2));
        term.amount = amount_of(work, item_of(work, given, 3));
        term.figures = set_of(work, item_of(work, given, 4));
        term.factor = number_at(work, given, 5);
        term.key = whole_at(work, given, 6, INT32_MIN, INT32_MAX);
        term.noun = whole_at(work, given, 7, 0, INT32_MAX);
        term.is_typed = whole_at(work, given, 8, 0, 2);
        term.sharers = number_at(work, given, 9);
        cast_source(linker, SOURCE, term.source);
        tell_all(work, linker->programs[OF_SOURCE], linker->cast, 0);
        tell(work, FORM, (uint64_t)term.form);
        tell_each(work, FORM_CUE, &cue);
        term.bag = close_bag(work);
        term.next_alike = -1;
        if (term.form != OTHER_TOTAL) {
            int32_t *latest = slot_in(work, &work->giving, (uint64_t)term.key);
            term.next_alike = *latest;
            *latest = (int32_t)at;
        }
        *ADD(work, terms, Term) = term;
    }
}

static void read_ways(Linker *linker, PyObject *ways, int32_t first) {
    Work *work = linker->work;
    work->ways.count = 0;
    for (Py_ssize_t at = 0, count = size_of(work, ways); at < count; at++) {
        PyObject *given = item_of(work, ways, at);
        Way way = {.step = (int32_t)whole_at(work, given, 0, 0, STEPS), .number = first++};
        way.of = (int32_t)whole_at(work, given, 1, -1, linker->sources);
        Set cues = set_of(work, item_of(work, given, 2));
        way.amount = amount_of(work, item_of(work, given, 3));
        way.figures = set_of(work, item_of(work, given, 4));
        if (way.of >= 0) {
            cast_source(linker, OPERAND, way.of);
            tell_all(work, linker->programs[OF_OPERAND], linker->cast, 0);
        }
        tell(work, STEP, (uint64_t)way.step);
        tell_each(work, STEP_CUE, &cues);
        way.bag = close_bag(work);
        *ADD(work, ways, Way) = way;
    }
}

/* Keeps the sources that stand best with the claim that is cast, the best first. */
static void choose_sources(Linker *linker, double least, double most) {
    Work *work = linker->work;
    const Term *terms = ALL(work, terms, Term);
    work->candidates.count = 0;
    for (int32_t first = 0, end = 0; (size_t)first < work->terms.count; first = end) {
        int is_in_scale = 0;
        for (; (size_t)end < work->terms.count && terms[end].source == terms[first].source; end++) {
            double value = value_of(&terms[end].amount);
            is_in_scale |= least <= value && value <= most;
        }
        cast_source(linker, SOURCE, terms[first].source);
        if (!is_in_scale || holds_any(work, linker->programs[EXCLUDING], linker->cast) ||
            !holds_any(work, linker->programs[ADMITTING], linker->cast)) {
            continue;
        }
        double standing = measured(work, linker->programs[STANDING], linker->cast);
        ADD(work, candidates, Candidate);
        Candidate *best = ALL(work, candidates, Candidate);
        size_t at = work->candidates.count - 1;
        for (; at && best[at - 1].standing < standing - 1e-6; at--) {
            best[at] = best[at - 1];
        }
        best[at] = (Candidate){terms[first].source, first, end, standing};
        work->candidates.count -= work->candidates.count > MOST_SOURCES;
    }
}

static uint64_t clipped(double value, int least, int most) {
    return (uint64_t)(fmax(fmin(ceil(value - 1e-6), most), least) - least);
}

static int32_t bag_of_pair(Linker *linker, size_t rank) {
    Work *work = linker->work;
    const Candidate *best = ALL(work, candidates, Candidate);
    size_t alike = 0;
    cast_source(linker, SOURCE, best[rank].source);
    for (; alike < rank; alike++) {
        cast_source(linker, OPERAND, best[alike].source);
        if (holds_any(work, linker->programs[ALIKE], linker->cast)) {
            break;
        }
    }
    tell_all(work, linker->programs[OF_PAIR], linker->cast, 0);
    tell(work, RANK, clipped(log2((double)rank + 1), 0, 5));
    tell(work, STANDS, clipped(best[rank].standing, -1, 9));
    tell(work, BEHIND_ALL, clipped(best[0].standing - best[rank].standing, 0, 5));
    tell(work, BEHIND_ALIKE, clipped(2 * (best[alike].standing - best[rank].standing), 0, 4));
    return close_bag(work);
}

static int32_t bag_of_step(Linker *linker, const Term *term, const Way *way) {
    if (way->of >= 0) {
        cast_source(linker, OPERAND, way->of);
        tell_all(linker->work, linker->programs[OF_STEP], linker->cast, (uint64_t)way->step);
    }
    int cancels = term->factor == value_of(&way->amount);
    tell(linker->work, CANCELS, (uint64_t)((way->step * FORMS + term->form) * 2 + cancels));
    return close_bag(linker->work);
}

/* Whether a link gives a value for as many parts as the figure's words say that it is for. */
static void tell_scope(Linker *linker, const Term *term, const Way *way) {
    double sharers = term->sharers, operand = way ? value_of(&way->amount) : 1;
    sharers *= way && way->step == PER ? operand : way && way->step == TIMES ? 1 / operand : 1;
    int is_met = 0;
    for (int at = 0; at < linker->scope_count; at++) {
        if (fabs(sharers - linker->sharers[at]) < 1e-6) {
            tell_each(linker->work, IN_SCOPE + 100 * !at, &linker->scopes[at]);
            is_met = 1;
        }
    }
    if (!is_met) {
        uint64_t how = !sharers ? 0 : sharers < 1 ? 1 : 2;
        tell_each(linker->work, mixed(OUT_OF_SCOPE, how), &linker->scopes[0]);
    }
}

/* What a link would have the figure read: some numbers are seldom printed. */
static int32_t bag_of_result(Linker *linker, const Term *term, const Way *way, double value, long key) {
    Work *work = linker->work;
    tell_scope(linker, term, way);
    double shown = value / linker->unit;
    int digits = 4, exponent;
    for (long first = lrint(shown * pow(10, 3 - floor(log10(shown)))); first && first % 10 == 0;) {
        first /= 10;
        digits--;
    }
    int is_power = frexp(shown, &exponent) == 0.5;
    tell(work, MAGNITUDE, clipped(exponent, -2, 18) * 2 + (uint64_t)linker->is_whole);
    tell(work, DIGITS, is_power ? 9 : clipped(digits, 0, 4));
    tell(work, TAKEN, (uint64_t)has_number(work, &linker->taken, key));
    return close_bag(work);
}

/* How many other places give the same value, without this figure or this source. */
static int32_t bag_of_support(Linker *linker, const Term *term, long key) {
    Work *work = linker->work;
    int cells = 0, words = 0, others = 0;
    for (int32_t at = found_in(&work->giving, (uint64_t)key); at >= 0;) {
        const Term *other = ALL(work, terms, Term) + at;
        int *count = other->noun != term->noun ? &others : other->is_typed ? &cells : &words;
        *count += *count < 3 && !sets_meet(work, &other->figures, &linker->figure) &&
                  !sets_meet(work, &other->figures, &term->figures);
        at = other->next_alike;
    }
    tell(work, BY_CELLS, (uint64_t)cells);
    tell(work, BY_WORDS, (uint64_t)words);
    tell(work, BY_OTHERS, (uint64_t)others);
    return close_bag(work);
}

static enum Fit fit_of(Linker *linker, const Amount *result) {
    if (linker->is_name) {
        const Program *programs = linker->programs;
        return holds_any(linker->work, programs[BEARING_OUT], linker->cast) ? BORNE_OUT
               : holds_any(linker->work, programs[ALLOWING], linker->cast)  ? ALLOWED
                                                                            : DIFFERS;
    }
    return meets(&linker->amount, result)    ? BORNE_OUT
           : meets(&linker->loosely, result) ? ALLOWED
                                             : DIFFERS;
}

static void add_link(Linker *linker, int32_t number, const Way *way, int32_t pair) {
    const Term *term = ALL(linker->work, terms, Term) + number;
    Amount result = way ? stepped(&term->amount, way) : term->amount;
    double value = value_of(&result), shown = value / linker->unit;
    int is_possible = linker->is_whole ? value >= 1 && fabs(value - rint(value)) < 1e-6
                                       : shown >= 0.1 && shown < 1e9;
    if (!linker->is_name && (!is_possible || value > 1e30)) {
        return;
    }
    long key = way ? key_of(value) : term->key;
    Link link = {value, linker->question, number, way ? way->number : -1,
                 fit_of(linker, &result), {linker->bag, term->bag, pair}, 0};
    link.bags[3] = way ? way->bag : 0;
    link.bags[4] = way ? bag_of_step(linker, term, way) : 0;
    link.bags[5] = linker->is_name ? 0 : bag_of_result(linker, term, way, value, key);
    link.bags[6] = bag_of_support(linker, term, key);
    *ADD(linker->work, links, Link) = link;
}

static void link_source(Linker *linker, size_t rank, int as_it_is) {
    Work *work = linker->work;
    const Candidate *source = ALL(work, candidates, Candidate) + rank;
    int32_t pair = bag_of_pair(linker, rank);
    int is_near = holds_any(work, linker->programs[NEARBY], linker->cast);
    for (int32_t number = source->first_term; number < source->end_term; number++) {
        const Term *term = ALL(work, terms, Term) + number;
        if (sets_meet(work, &term->figures, &linker->figure)) {
            continue;
        }
        if (as_it_is) {
            add_link(linker, number, NULL, pair);
        }
        for (size_t at = 0; rank < MOST_WORKED && at < work->ways.count; at++) {
            const Way *way = ALL(work, ways, Way) + at;
            if (value_of(&way->amount) > 0 && !sets_meet(work, &way->figures, &term->figures) &&
                makes_sense(way->step, term->form, is_near, rank >= MOST_WORKED_FAR)) {
                add_link(linker, number, way, pair);
            }
        }
    }
}

/* Each round takes the sources of one claim: the figure's own, or that of a size which it counts. */
static void answer(Linker *linker, PyObject *question) {
    Work *work = linker->work;
    linker->claim = (int32_t)whole_at(work, question, 0, 0, linker->claims);
    linker->figure = set_of(work, item_of(work, question, 1));
    linker->is_name = item_of(work, question, 2) == Py_None;
    if (!linker->is_name) {
        linker->amount = amount_of(work, item_of(work, question, 2));
        linker->loosely = amount_of(work, item_of(work, question, 3));
    }
    linker->unit = number_at(work, question, 4);
    linker->is_whole = (int32_t)whole_at(work, question, 5, 0, 2);
    linker->taken = set_of(work, item_of(work, question, 6));
    PyObject *scopes = item_of(work, question, 8);
    linker->scope_count = (int)fmin((double)size_of(work, scopes), MOST_SCOPES);
    for (int at = 0; at < linker->scope_count || !at; at++) {
        linker->sharers[at] = number_at(work, item_of(work, scopes, at), 0);
        linker->scopes[at] = set_of(work, item_of(work, item_of(work, scopes, at), 1));
    }
    linker->cast[CLAIM] = claim_profile(linker, linker->claim);
    tell_all(work, linker->programs[OF_CLAIM], linker->cast, 0);
    linker->bag = close_bag(work);
    tell(work, NOTHING, 0);
    Link nothing = {0, linker->question, -1, -1, DIFFERS, {linker->bag, close_bag(work)}, 0};
    *ADD(work, links, Link) = nothing;

    PyObject *rounds = item_of(work, question, 7);
    int32_t ways = 0;
    for (Py_ssize_t at = 0, count = size_of(work, rounds); at < count; at++) {
        PyObject *round = item_of(work, rounds, at);
        linker->cast[CLAIM] = claim_profile(linker, linker->claim);
        read_ways(linker, item_of(work, round, 3), ways);
        ways += (int32_t)work->ways.count;
        linker->cast[CLAIM] = claim_profile(linker, whole_at(work, round, 0, 0, linker->claims));
        choose_sources(linker, number_at(work, round, 1), number_at(work, round, 2));
        for (size_t rank = 0; rank < work->candidates.count; rank++) {
            link_source(linker, rank, !at);
        }
    }
}

void find_links(Work *work, PyObject *const *args) {
    if (!PyDict_Check(args[1])) {
        fail(work);
    }
    work->lexicon = args[1];
    Linker linker = {.work = work};
    linker.claims = (long)size_of(work, args[2]);
    linker.sources = (long)size_of(work, args[3]);
    long *fields = linker.fields;
    fields[CLAIM] = fields[SAID] = fields[COUNTED] = read_profiles(work, args[2], 0);
    fields[SOURCE] = fields[OPERAND] = read_profiles(work, args[3], linker.claims);
    for (int task = 0; task < TASKS; task++) {
        linker.programs[task] = program_of(work, item_of(work, args[0], task), fields);
    }
    linker.cast[CLAIM] = claim_profile(&linker, 0);
    cast_source(&linker, OPERAND, 0);
    close_bag(work); /* bag 0 is empty */
    read_terms(&linker, args[4]);
    for (Py_ssize_t count = size_of(work, args[5]); linker.question < count; linker.question++) {
        answer(&linker, item_of(work, args[5], linker.question));
    }
    work->result = Py_BuildValue(
        "(NNN)", bytes_of(&work->traits, sizeof(uint32_t)), bytes_of(&work->bag_ends, sizeof(int32_t)),
        bytes_of(&work->links, sizeof(Link)));
}
