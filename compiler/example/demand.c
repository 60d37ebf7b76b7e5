/* From a goal to a demand: chooses among variants, among a condition's parts, and among JSON types. */
#include "compiler/example/sampler.h"

enum { MOST_TYPES = 500 };

struct chooser {
    struct sampler *sampler;
    struct arena *arena;
    struct spot spot;
    struct demand *demand;
    unsigned forms;                          /* that are still possible */
    ARRAY(const struct condition *) waiting; /* those that are for some forms only */
    bool took_branch;
};

/* Whether a value that was built for the type may still be refused. */
static bool is_doubtful(const struct type *type)
{
    return type->conditions.count || type->is_unique || type->number.multiple_of.json || type->number.min.json ||
           type->number.max.json || type->string.bytes.max != PV_UNBOUNDED || type->string.format;
}

static size_t choose(struct chooser *chooser, size_t count)
{
    chooser->demand->has_choice |= count > 1;
    return random_up_to(&chooser->sampler->random, count - 1);
}

static void add_member(struct chooser *chooser, const struct member *member);

static void add_dependent(struct chooser *chooser, const struct condition *condition)
{
    struct demand *demand = chooser->demand;
    demand->has_choice = true;
    if (is_sparse(chooser->sampler, chooser->spot)) {
        APPEND(chooser->arena, demand->absent, condition->key);
        return;
    }
    APPEND(chooser->arena, demand->present, condition->key);
    add_member(chooser, condition->parts.items[0]);
}

/* The tests of several `if`s mostly exclude each other, so a second is seldom made to hold. */
static void add_branch(struct chooser *chooser, const struct condition *condition)
{
    bool holds = choose(chooser, chooser->took_branch ? 8 : 2) == 0;
    chooser->took_branch |= holds;
    if (holds)
        add_member(chooser, condition->parts.items[0]);
    add_member(chooser, condition->parts.items[holds ? 1 : 2]);
}

static void add_condition(struct chooser *chooser, const struct condition *condition)
{
    switch (condition->kind) {
    case PV_ALL_OF:
        EACH (part, condition->parts)
            add_member(chooser, *part);
        break;
    case PV_ANY_OF:
    case PV_ONE_OF:
        add_member(chooser, condition->parts.items[choose(chooser, condition->parts.count)]);
        break;
    case PV_IF:
        add_branch(chooser, condition);
        break;
    case PV_DEPENDENT:
        add_dependent(chooser, condition);
        break;
    case PV_NOT:
        break;
    default:
        APPEND(chooser->arena, chooser->demand->conditions, condition);
    }
}

static void add_member(struct chooser *chooser, const struct member *member)
{
    struct demand *demand = chooser->demand;
    const struct type *type = member->type;
    if (member->nullable && demand->types.count && one_in(&chooser->sampler->random, 4)) {
        chooser->forms &= PV_FORM_NULL;
        demand->has_choice = demand->needs_judging = true;
        return;
    }
    EACH (known, demand->types)
        if (*known == type)
            return;
    chooser->forms &= demand->types.count < MOST_TYPES ? type->forms : 0;
    if (!chooser->forms)
        return;
    APPEND(chooser->arena, demand->types, type);
    demand->has_rules |= written_rules(type) != NULL;
    demand->needs_judging |= demand->has_rules || is_doubtful(type);
    if (type->variants.count)
        add_member(chooser, type->variants.items[choose(chooser, type->variants.count)].wire);
    EACH (condition, type->conditions) {
        if (condition->forms == PV_FORM_ANY || (condition->forms & demand->form))
            add_condition(chooser, condition);
        else if (!demand->form)
            APPEND(chooser->arena, chooser->waiting, condition);
    }
}

/* Free values lean to the forms that their conditions speak of, and otherwise to text. */
static enum pv_form choose_form(struct chooser *chooser)
{
    enum example_style style = chooser->spot.style;
    unsigned liked = 0, forms = chooser->forms;
    EACH (condition, chooser->waiting)
        liked |= (*condition)->forms & forms;
    if (!liked && style != EXAMPLE_MODEST)
        liked = forms & (style == EXAMPLE_LEAST  ? PV_FORM_NUMBER
                         : style == EXAMPLE_MOST ? PV_FORM_OBJECT
                                                 : PV_FORM_STRING);
    chooser->demand->has_choice |= (forms & (forms - 1)) != 0;
    if (liked && style != EXAMPLE_VARIED)
        forms = liked;
    for (size_t skipped = choose(chooser, (size_t)__builtin_popcount(forms)); skipped; skipped--)
        forms &= forms - 1;
    return (enum pv_form)(forms & (0 - forms));
}

bool make_demand(struct sampler *sampler, member_array goal, struct spot spot, struct demand *demand)
{
    struct chooser chooser = {sampler, &sampler->scratch, spot, demand, .forms = PV_FORM_ANY};
    *demand = (struct demand){.goal = goal, .needs_judging = goal.count > 1};
    EACH (member, goal)
        add_member(&chooser, *member);
    if (!chooser.forms)
        return false;
    chooser.forms = demand->form = choose_form(&chooser);
    EACH (condition, chooser.waiting)
        if ((*condition)->forms & demand->form)
            add_condition(&chooser, *condition);
    return chooser.forms != 0;
}
