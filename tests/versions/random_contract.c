/* The ranges are narrow and overlap, so that changes are often subtle and often make no difference. */
#include "tests/versions/random_contract.h"

#include "compiler/example/random.h"

struct author {
    struct buffer text;
    struct recipe recipe;
    uint64_t rarity; /* of a choice that is made anew */
};

static uint64_t mixed(uint64_t place, uint64_t part)
{
    uint64_t state = place * 31 + part;
    return random_bits(&state);
}

static size_t choose(const struct author *author, uint64_t place, const char *label, size_t count)
{
    for (; *label; label++)
        place = mixed(place, (uint8_t)*label);
    uint64_t anew = mixed(place, author->recipe.mutation);
    return (author->recipe.mutation && anew % author->rarity == 0 ? mixed(anew, 1) : place) % count;
}

/* Adds `, key: value` for one of the values, which are parted by spaces; or nothing, `absences` times as often. */
static void maybe_set(struct author *author, uint64_t place, const char *key, const char *values, size_t absences)
{
    size_t count = 1;
    for (const char *at = values; *at; at++)
        count += *at == ' ';
    size_t index = choose(author, place, key, count * (1 + absences));
    for (size_t i = 0; i < index && index < count; i++)
        values = strchr(values, ' ') + 1;
    if (index < count)
        buffer_format(&author->text, ", %s: %.*s", key, (int)strcspn(values, " "), values);
}

static void write_string(struct author *author, uint64_t place)
{
    buffer_add(&author->text, "type: string");
    if (choose(author, place, "has format", 8) == 0) {
        maybe_set(author, place, "format", "date time date-time uuid ipv4 hostname email duration uri", 0);
        maybe_set(author, place, "max_length", "10 15 36 64 253 300", 1);
        return;
    }
    maybe_set(author, place, "min_length", "0 1 2 3", 2);
    maybe_set(author, place, "max_length", "1 2 3 4 5 40", 1);
    maybe_set(author, place, "max_bytes", "2 3 4 7 8 12 160", 4);
    maybe_set(author, place, "allow_blank", "true", 3);
    maybe_set(author, place, "pattern",
              "'^[ab]$' '^(a|b)$' '^[a-c]{1,2}$' '^(ab)*$' '^[a-z]+$' 'a' '^\\d+$' '^[0-9][0-9]*$' '\\S' '^[aé中]*$' "
              "'^[^b]*$' '^\\s*$'",
              2);
}

static void write_number(struct author *author, uint64_t place)
{
    bool is_integer = choose(author, place, "is integer", 2);
    buffer_add(&author->text, is_integer ? "type: integer" : "type: number");
    maybe_set(author, place, choose(author, place, "open below", 3) ? "min" : "exclusive_min", "-2 -0.5 0 1 1.5 2", 1);
    maybe_set(author, place, choose(author, place, "open above", 3) ? "max" : "exclusive_max", "2 2.5 3 4 6 255 1e20",
              1);
    maybe_set(author, place, "multiple_of", "0.1 0.25 0.5 1 1.5 2 3 6", 2);
    maybe_set(author, place, "c_type", is_integer ? "uint8_t int8_t uint64_t" : "float", 5);
}

static void write_values(struct author *author, uint64_t place)
{
    static const char *const lists[] = {"enum: [a, b]", "enum: [a]",     "enum: [b, a, c]", "enum: [a, b, ab, '1']",
                                        "enum: [1, 2]", "enum: [2, 3]",  "enum: [0, 1, 2]", "enum: [a, 1, true, null]",
                                        "const: a",     "const: 2",      "const: 1.5",      "const: true",
                                        "const: null",  "const: [a, 1]", "const: {a: 1}",   "const: []"};
    buffer_add(&author->text, lists[choose(author, place, "values", COUNT(lists))]);
}

enum role { PLAIN, FIELD, BARE };

static void write_type(struct author *author, uint64_t place, size_t depth, enum role role);

static void write_fields(struct author *author, uint64_t place, size_t depth)
{
    buffer_add(&author->text, "fields: {");
    for (const char *name = "abc"; *name; name++) {
        if (choose(author, mixed(place, (uint8_t)*name), "has field", 3) == 0)
            continue;
        buffer_format(&author->text, "%c: ", *name);
        write_type(author, mixed(place, (uint8_t)*name), depth + 1, FIELD);
        buffer_add(&author->text, ", ");
    }
    buffer_add(&author->text, "}");
    maybe_set(author, place, "unknown", "ignore", 4);
}

static void write_items(struct author *author, uint64_t place, size_t depth)
{
    bool is_map = choose(author, place, "is map", 3) == 0;
    buffer_add(&author->text, is_map ? "map: " : "list: ");
    write_type(author, mixed(place, 0), depth + 1, PLAIN);
    maybe_set(author, place, "min_items", "0 1 2", 2);
    maybe_set(author, place, "max_items", "0 1 2 2 3 3 5", 1);
    if (is_map)
        maybe_set(author, place, "keys", "{\"enum\":[a,b]} {\"enum\":[a,b,c]} {\"type\":string,\"max_length\":1}", 1);
    else
        maybe_set(author, place, "unique", "true", 2);
}

static void write_parts(struct author *author, uint64_t place, size_t depth, const char *key)
{
    bool is_union = strcmp(key, "union") == 0, is_tagged = is_union && choose(author, place, "is tagged", 3) == 0;
    buffer_format(&author->text, "%s: %c", key, is_union ? '{' : '[');
    for (size_t i = 0, count = 1 + choose(author, place, "parts", 3); i < count; i++) {
        if (is_union)
            buffer_format(&author->text, "v%zu: ", i);
        if (is_tagged) {
            buffer_add(&author->text, "{");
            write_fields(author, mixed(place, i), depth + 1);
            buffer_add(&author->text, "}");
        } else {
            write_type(author, mixed(place, i), depth + 1, PLAIN);
        }
        buffer_add(&author->text, ", ");
    }
    buffer_add(&author->text, !is_union ? "]" : is_tagged ? "}, tag: kind" : "}");
    if (is_tagged)
        maybe_set(author, place, "content", "with", 3);
}

static void write_condition(struct author *author, uint64_t place, size_t depth)
{
    static const char *const of_parts[] = {"all_of", "any_of", "one_of", "prefix"}, *const of_one[] = {"not",
                                                                                                       "contains"};
    static const char *const fixed[] = {"required: [a]", "dependent: {a: [b]}", "max_keys: 1",
                                        "patterns: {'^[ab]': integer}", "if: string, then: {enum: [a, b]}"};
    size_t index = choose(author, place, "condition", COUNT(of_parts) + COUNT(of_one) + COUNT(fixed));
    buffer_add(&author->text, ", ");
    if (index < COUNT(of_parts)) {
        write_parts(author, place, depth + 1, of_parts[index]);
    } else if ((index -= COUNT(of_parts)) < COUNT(of_one)) {
        buffer_format(&author->text, "%s: ", of_one[index]);
        write_type(author, mixed(place, 0), depth + 2, PLAIN);
    } else {
        buffer_add(&author->text, fixed[index - COUNT(of_one)]);
    }
}

static void write_type(struct author *author, uint64_t place, size_t depth, enum role role)
{
    static const char kinds[] = "ssnnvvbjtoooiiiuup"; /* the scalars first */
    size_t first = depth ? 0 : choose(author, place, "root", 3) ? strcspn(kinds, "o") : 0;
    char kind = kinds[first + choose(author, place, "kind", (depth < 3 ? strlen(kinds) : strcspn(kinds, "o")) - first)];
    buffer_add(&author->text, role == BARE ? "" : "{");
    if (kind == 's' || kind == 'n' || kind == 'v')
        (kind == 's' ? write_string : kind == 'n' ? write_number : write_values)(author, place);
    else if (kind == 'o' || kind == 'i')
        (kind == 'o' ? write_fields : write_items)(author, place, depth);
    else if (kind == 'u' || kind == 'p')
        write_parts(author, place, depth, kind == 'u' ? "union" : "tuple");
    else
        buffer_add(&author->text, kind == 'b' ? "type: boolean" : kind == 'j' ? "type: json" : "type: tree");
    if (author->recipe.has_conditions && kind == 'j')
        maybe_set(author, place, "max_bytes", "5 12 60 400", 1);
    if (author->recipe.has_conditions && kind != 't' && depth < 3 && choose(author, place, "has condition", 3) == 0)
        write_condition(author, mixed(place, 9), depth);
    maybe_set(author, place, "nullable", "true", 6);
    if (role == FIELD)
        maybe_set(author, place, "optional", "true", 1);
    buffer_add(&author->text, role == BARE ? "" : "}");
}

const char *random_contract(struct arena *arena, struct recipe recipe)
{
    struct author author = {{.arena = arena}, recipe, UINT64_C(4) << mixed(recipe.seed, 2) % 4};
    buffer_add(&author.text, "types: {tree: {fields: {next: {type: tree, optional: true}, leaf: ");
    write_type(&author, mixed(recipe.seed, 0), 2, FIELD);
    buffer_add(&author.text, "}}},\n");
    write_type(&author, mixed(recipe.seed, 1), 0, BARE);
    return buffer_text(&author.text);
}
