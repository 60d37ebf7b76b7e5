/* From a value that tells two types apart to a reply that tells two contracts apart. */
#include "compiler/diff/differ.h"

enum { CANDIDATES = 3, SAMPLES_GRAFTED = 24, SAMPLES_TRIED = 200, LONGEST_SAMPLING = 1 << 20 };

/* Each witness is a whole reply, so thousands of changes to a wide object would need gigabytes of them. */
enum { WITNESS_BUDGET = 2 << 20, DEAREST_WITNESS = WITNESS_BUDGET / 12 };

/* Stands for the value of a field that is left out. */
static const struct node absence;

static const struct node *first_value(struct differ *differ, const struct requirement *requirements)
{
    value_array values = find_values(differ->search, requirements, 1).values;
    return values.count ? values.items[0] : NULL;
}

struct node *some_value(struct differ *differ, const struct requirement *requirements)
{
    const struct node *value = first_value(differ, requirements);
    return value ? memcpy(NEW(differ->arena, struct node), value, sizeof *value) : NULL;
}

static const struct node *container_around(struct differ *differ, enum side side, const struct site *site,
                                           const struct node *value)
{
    struct value_set container = set_at(differ, site->outer, side);
    struct holding *holding = NEW(differ->arena, struct holding);
    *holding = (struct holding){site->key, site->index, value == &absence, {.value = value == &absence ? NULL : value}};
    if (site->way == AS_MAP_KEY)
        *holding = (struct holding){.key = value->text};
    if (site->way == AS_MAP_VALUE) {
        const struct node *key = first_value(
            differ, wanting(differ->search, set_of_member(container.tables, container.type->members.items[0]), NULL));
        if (!key)
            return NULL;
        holding->key = key->text;
    }
    return first_value(differ, wanting(differ->search, container,
                                       wanting(differ->search, (struct value_set){.holding = holding}, NULL)));
}

const struct node *reply_around(struct differ *differ, enum side side, const struct site *site,
                                const struct node *value)
{
    for (; value && site->outer; site = site->outer)
        if (site->way != AS_VARIANT)
            value = container_around(differ, side, site, value);
    return value;
}

static enum pv_status judge(struct differ *differ, enum side side, const char *text, bool is_strict)
{
    differ->of[side].decoder.context.strict = is_strict;
    return decode(&differ->of[side].decoder, text, strlen(text));
}

static bool tells_apart(struct differ *differ, enum side side, const char *text, bool is_strict)
{
    return judge(differ, side, text, is_strict) == PV_OK && judge(differ, OTHER(side), text, is_strict) != PV_OK;
}

bool try_witness(struct differ *differ, struct effect *effect, enum side side, const char *text)
{
    if (tells_apart(differ, side, text, false))
        *effect = (struct effect){.compatibility = BROKEN, .witness = text};
    else if (!effect->witness && tells_apart(differ, side, text, true))
        *effect = (struct effect){.compatibility = BROKEN, .witness = text, .needs_strict = true};
    return effect->witness && !effect->needs_strict;
}

static bool try_reply(struct differ *differ, struct effect *effect, enum side side, const struct node *reply)
{
    return reply && try_witness(differ, effect, side, node_to_json(differ->arena, reply));
}

/* The contract's own examples come first. NULL if no valid reply can be found. */
static const struct node *nth_sample(struct differ *differ, enum side side, size_t index)
{
    static const enum example_style styles[] = {EXAMPLE_BRIEF, EXAMPLE_LEAST, EXAMPLE_ORDINARY, EXAMPLE_VARIED};
    struct version_under_test *version = &differ->of[side];
    const struct node *examples = version->contract->examples;
    size_t given = examples ? examples->items.count : 0;
    if (index < given)
        return examples->items.items[index];
    if (!version->sampler)
        version->sampler = open_sampler(differ->arena, version->tables, 1);
    while (!version->has_no_samples && version->samples.count <= index - given) {
        size_t count = version->samples.count;
        const char *json = sample_reply(version->sampler, styles[count < COUNT(styles) ? count : COUNT(styles) - 1]);
        struct source *source = NEW(differ->arena, struct source);
        *source = (struct source){"", json, json ? strlen(json) : 0};
        const struct node *sample = json ? parse_json(&(struct diagnostics){.arena = differ->arena}, source) : NULL;
        version->has_no_samples = !sample;
        if (sample)
            APPEND(differ->arena, version->samples, sample);
    }
    return index - given < version->samples.count ? version->samples.items[index - given] : NULL;
}

const char *some_reply(struct differ *differ, enum side side, const struct site *root)
{
    const struct node *value = first_value(differ, wanting(differ->search, set_at(differ, root, side), NULL));
    if (!value || judge(differ, side, node_to_json(differ->arena, value), true) != PV_OK)
        value = nth_sample(differ, side, 0);
    return value ? node_to_json(differ->arena, value) : NULL;
}

void seek_in_samples(struct differ *differ, struct effect *effect, enum side side, bool by_rule)
{
    const struct node *sample;
    size_t length = 0;
    for (size_t i = 0; i < SAMPLES_TRIED && length < LONGEST_SAMPLING && (sample = nth_sample(differ, side, i)) != NULL;
         i++) {
        const char *text = node_to_json(differ->arena, sample);
        length += strlen(text);
        if ((!by_rule || judge(differ, OTHER(side), text, true) != PV_SCHEMA) &&
            try_witness(differ, effect, side, text))
            return;
    }
}

/* What a reply has at the site, or NULL. Of a map it is the first entry. */
static const struct node *value_at(const struct site *site, const struct node *reply)
{
    const struct node *outer = site->outer ? value_at(site->outer, reply) : reply;
    if (!outer || !site->outer || site->way == AS_VARIANT)
        return outer;
    if (site->way == BY_KEY)
        return node_get(outer, site->key);
    if (site->way == BY_INDEX)
        return site->index < outer->items.count ? outer->items.items[site->index] : NULL;
    return outer->entries.count ? outer->entries.items[0].value : NULL;
}

static const struct node *with_part(struct arena *arena, const struct node *outer, const struct site *site,
                                    const struct node *value)
{
    struct node *copy = container_node(arena, outer->kind);
    const char *key = site->way == AS_MAP_VALUE && outer->entries.count ? outer->entries.items[0].key->text : site->key;
    for (size_t i = 0; i < outer->items.count; i++)
        node_append(arena, copy, i == site->index ? value : outer->items.items[i]);
    EACH (entry, outer->entries)
        if (!key || strcmp(entry->key->text, key) != 0)
            node_put(arena, copy, entry->key->text, entry->value);
    if (key && outer->kind == NODE_MAP && value != &absence)
        node_put(arena, copy, key, value);
    return copy;
}

/* The reply with another value at the site; NULL if it has no such place. */
static const struct node *grafted(struct differ *differ, enum side side, const struct site *site,
                                  const struct node *value, const struct node *reply)
{
    for (; site->outer; site = site->outer) {
        const struct node *outer = value_at(site->outer, reply);
        if (!outer ||
            !set_holds(differ->search, set_at(differ, site->way == AS_VARIANT ? site : site->outer, side), outer))
            return NULL;
        value = site->way == AS_VARIANT ? value : with_part(differ->arena, outer, site, value);
    }
    return value;
}

/* The smallest reply around a value may break a rule, so then the value is put into replies that do not. */
static bool try_value(struct differ *differ, struct effect *effect, enum side side, const struct site *site,
                      const struct node *value)
{
    const struct node *sample;
    size_t *spent = &differ->of[side].witness_bytes;
    if (*spent > WITNESS_BUDGET) {
        effect->compatibility = BROKEN;
        return true;
    }
    bool is_done = try_reply(differ, effect, side, reply_around(differ, side, site, value));
    if (effect->witness)
        *spent += strnlen(effect->witness, DEAREST_WITNESS);
    if (is_done)
        return true;
    for (size_t i = 0; !effect->witness && i < SAMPLES_GRAFTED && (sample = nth_sample(differ, side, i)) != NULL; i++)
        if (try_reply(differ, effect, side, grafted(differ, side, site, value, sample)))
            return true;
    return false;
}

void seek_witness(struct differ *differ, struct change *change, enum side side, const struct site *site,
                  const struct requirement *requirements)
{
    struct effect *effect = &change->of[side];
    if (site->is_judged || effect->witness)
        return;
    struct finding first = find_values(differ->search, requirements, 1);
    if (first.values.count || first.is_doubtful)
        effect->compatibility = UNDECIDED;
    if (!first.values.count || try_value(differ, effect, side, site, first.values.items[0]))
        return;
    value_array more = find_values(differ->search, requirements, CANDIDATES).values;
    for (size_t i = 1; i < more.count && !try_value(differ, effect, side, site, more.items[i]);)
        i++;
}

void seek_absence(struct differ *differ, struct change *change, enum side side, const struct site *site)
{
    if (site->is_judged)
        return;
    change->of[side].compatibility = UNDECIDED;
    try_value(differ, &change->of[side], side, site, &absence);
}
